// The quiz's verdicts, and what the student has done so far.

// The credit for a right answer on each try.
const CREDIT = [1, 0.5];

function lookUp(typed, part, vocabulary) {
  const codes = readEntry(typed, part.kind, vocabulary);
  if (!codes.length) return { verdict: tidy(typed) ? "unreadable" : "blank", mistakes: [], codes };
  if (codes.some((code) => part.accepted.includes(code))) {
    return { verdict: "right", mistakes: [], codes };
  }
  const mistakes = new Set(codes.flatMap((code) => part.diagnosed[code] ?? []));
  return { verdict: "wrong", mistakes: [...mistakes], codes };
}

async function loadVersion(problem, version) {
  const pack = atob(problem.packs[Math.floor(version / DATA.versionsInAPack)]);
  const bytes = new Blob([Uint8Array.from(pack, (character) => character.charCodeAt(0))]);
  const text = bytes.stream().pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(text).json())[version % DATA.versionsInAPack];
}

// One part of one version: what its box holds, the tries marked, and whether it was given away.
const newAnswer = () => ({ typed: "", tries: [], shown: false });
const isRight = (answer) => answer.tries.at(-1)?.verdict === "right";
const isSettled = (answer) => answer.shown || isRight(answer) || answer.tries.length >= CREDIT.length;
const creditOf = (answer) => (isRight(answer) ? CREDIT[answer.tries.length - 1] : 0);

// An attempt is one version of a problem: its answers, and the groups whose hint was asked for.
const isFinished = (attempt) => attempt.answers.every(isSettled);
const isStarted = (attempt) => attempt.answers.some((answer) => answer.shown || answer.tries.length);

function earnedBy(attempt, problem) {
  const credit = attempt.answers.reduce((sum, answer) => sum + creditOf(answer), 0);
  return (problem.marks * credit) / problem.parts;
}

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
    const fitsAnswer = (answer) => answer?.tries?.every?.((tried) => Array.isArray(tried?.mistakes));
    const fitsProblem = (problem, at) =>
      Number.isInteger(work.problems?.[at]?.version) &&
      work.problems[at].attempts?.every?.(
        (attempt) =>
          Array.isArray(attempt?.hints) &&
          attempt.answers?.length === problem.parts &&
          attempt.answers.every?.(fitsAnswer),
      );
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

  attempts(at) {
    return this.work.problems[at].attempts;
  }

  // An older copy of the file may have fewer versions than the one last used.
  version(at) {
    return Math.min(this.work.problems[at].version, DATA.problems[at].versions - 1);
  }

  attempt(at) {
    const answers = Array.from({ length: DATA.problems[at].parts }, newAnswer);
    return (this.attempts(at)[this.version(at)] ??= { answers, hints: [] });
  }

  // The next version that is not finished. A finished one never returns: its answers were seen.
  nextVersion(at) {
    const { versions } = DATA.problems[at];
    for (let step = 1; step < versions; step++) {
      const version = (this.version(at) + step) % versions;
      const attempt = this.attempts(at)[version];
      if (!attempt || !isFinished(attempt)) return version;
    }
    return null;
  }

  takeNextVersion(at) {
    this.work.problems[at].version = this.nextVersion(at) ?? this.version(at);
    // Begun at once, so that a double click leaves no gap among the attempts.
    this.attempt(at);
  }

  // A problem scores as its version finished last or, until there is one, as the one on show.
  standing(at) {
    const problem = DATA.problems[at];
    const attempts = this.attempts(at);
    const finished = attempts.filter(isFinished).sort((a, b) => a.order - b.order);
    const scored = finished.at(-1) ?? attempts[this.version(at)];
    const earned = scored ? earnedBy(scored, problem) : 0;
    const isFull = finished.length && scored.answers.every((answer) => creditOf(answer) === 1);
    const unfinished = attempts.some(isStarted) ? "started" : "new";
    const state = isFull ? "full" : finished.length ? "review" : unfinished;
    return { at, problem, earned, state, finished: finished.length };
  }

  standings() {
    return DATA.problems.map((_, at) => this.standing(at));
  }

  // [mistake id, the parts in which it was made], commonest first.
  mistakes() {
    const counts = new Map();
    const attempts = this.work.problems.flatMap((problem) => problem.attempts);
    for (const answer of attempts.flatMap((attempt) => attempt.answers)) {
      for (const id of new Set(answer.tries.flatMap((tried) => tried.mistakes))) {
        counts.set(id, (counts.get(id) ?? 0) + 1);
      }
    }
    return [...counts].sort((a, b) => b[1] - a[1]);
  }
}
