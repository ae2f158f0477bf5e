// What the student has done so far in a drill's quiz.

class Progress {
  constructor(onChangeElsewhere) {
    this.store = openStore(`quiz/${DATA.drill}`, () => {
      // Another tab's answers count here too, but this tab stays on its own problem.
      const { at } = this.work;
      this.load();
      this.work.at = at;
      onChangeElsewhere();
    });
    this.load();
  }

  // `at` is the problem on show. Each problem has its attempts, by version, and the one on show.
  static fresh() {
    return { at: 0, problems: DATA.problems.map(() => ({ version: 0, attempts: [] })) };
  }

  static fits(work) {
    const fitsProblem = (problem, at) =>
      work.problems?.[at]?.version >= 0 &&
      Number.isInteger(work.problems[at].version) &&
      work.problems[at].attempts?.every?.((attempt) => !attempt || isAttempt(attempt, problem.parts));
    return DATA.problems[work?.at] && DATA.problems.every(fitsProblem);
  }

  load() {
    const stored = this.store.load();
    this.work = Progress.fits(stored) ? stored : Progress.fresh();
  }

  save() {
    this.store.save(this.work);
  }

  reset() {
    this.work = Progress.fresh();
    this.save();
  }

  // Those finished, in that order, and then the rest.
  attempts(at) {
    const place = (attempt) => (isFinished(attempt) ? attempt.order : Number.MAX_SAFE_INTEGER);
    return this.work.problems[at].attempts.filter(Boolean).sort((a, b) => place(a) - place(b));
  }

  // An older copy of the file may have fewer versions than the one last used.
  version(at) {
    return Math.min(this.work.problems[at].version, DATA.problems[at].versions - 1);
  }

  attempt(at) {
    return (this.work.problems[at].attempts[this.version(at)] ??= newAttempt(DATA.problems[at].parts));
  }

  // The next version that is not finished. A finished one never returns: its answers were seen.
  nextVersion(at) {
    const { versions, repeats } = DATA.problems[at];
    for (let step = 1; step < versions; step++) {
      const version = (this.version(at) + step) % versions;
      const attempt = this.work.problems[at].attempts[version];
      if (!repeats.includes(version) && !(attempt && isFinished(attempt))) return version;
    }
    return null;
  }

  takeNextVersion(at) {
    this.work.problems[at].version = this.nextVersion(at) ?? this.version(at);
  }

  // A problem scores as its version finished last or, until there is one, as the best begun.
  standing(at) {
    const problem = DATA.problems[at];
    const attempts = this.attempts(at);
    const finished = attempts.filter(isFinished);
    const share = finished.length ? shareOf(finished.at(-1)) : Math.max(0, ...attempts.map(shareOf));
    const unfinished = attempts.some(isStarted) ? "started" : "new";
    const state = share === 1 ? "full" : finished.length ? "review" : unfinished;
    return { at, problem, share, earned: share * problem.marks, state, finished: finished.length };
  }

  standings() {
    return DATA.problems.map((_, at) => this.standing(at));
  }

  mistakes() {
    return mistakesToWatch(DATA.problems.map((_, at) => this.attempts(at)));
  }
}
