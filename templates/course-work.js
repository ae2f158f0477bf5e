// What the student has done in a course: kept in the browser, and carried in a file.

const FILE_FORMAT = "srm-drill progress 1";

const SKILLS = DATA.skills.map((skill, at) => ({ ...skill, at, questions: [] }));
const QUESTIONS = new Map();
DATA.questions.forEach((entry, at) => {
  const question = { quotes: [], ideas: [], ...entry, at, skill: SKILLS[entry.skill] };
  question.skill.questions.push(question);
  QUESTIONS.set(question.id, question);
});

// `attempts` has the latest at each question opened. Once one is finished it has `share` and
// `finished`, which it keeps while the question is done again. `scope` is what is being practiced.
const freshWork = () => ({ attempts: {}, mocks: [], read: [], scope: "", question: "" });

function isMock(mock) {
  const lists = [mock?.questions, mock?.picks, mock?.flags];
  return (
    lists.every((list) => Array.isArray(list) && list.length === lists[0].length) &&
    [mock.started, mock.deadline].every(Number.isFinite) &&
    mock.questions[mock.at] !== undefined &&
    mock.picks.every((pick) => typeof pick === "string")
  );
}

// As much of something stored as is sound. Work on a question that this copy of the page lacks is kept.
function soundWork(stored) {
  const listed = (items) => (Array.isArray(items) ? items : []);
  const fits = ([id, attempt]) =>
    isAttempt(attempt, QUESTIONS.get(id)?.parts ?? attempt?.answers?.length) &&
    (attempt.share === undefined || (attempt.share >= 0 && attempt.share <= 1 && Number.isFinite(attempt.share)));
  return {
    attempts: Object.fromEntries(Object.entries(stored?.attempts ?? {}).filter(fits)),
    mocks: listed(stored?.mocks).filter(isMock),
    read: listed(stored?.read),
    scope: typeof stored?.scope === "string" ? stored.scope : "",
    question: QUESTIONS.has(stored?.question) ? stored.question : "",
  };
}

// Of two records of one attempt or exam: the one that was finished, or else changed, last.
function further(own, other) {
  const gap = (name) => (other[name] ?? 0) - (own[name] ?? 0);
  return !own || (gap("finished") || gap("changed")) > 0 ? other : own;
}

class Work {
  constructor(onChangeElsewhere) {
    this.store = openStore(`course/${DATA.drill}`, () => {
      const { scope } = this.data;
      this.data = { ...soundWork(this.store.load()), scope };
      onChangeElsewhere();
    });
    this.data = soundWork(this.store.load());
  }

  // `record` is the attempt or the exam that changed, if one did.
  save(record = {}) {
    record.changed = Date.now();
    this.store.save(this.data);
  }

  reset() {
    this.data = freshWork();
    this.save();
  }

  attempt(question) {
    return this.data.attempts[question.id];
  }

  // A blank attempt. The question's last result stands until this one is finished.
  begin(question) {
    const { share, finished } = this.attempt(question) ?? {};
    return (this.data.attempts[question.id] = { ...newAttempt(question.parts), share, finished });
  }

  finish(attempt) {
    Object.assign(attempt, { share: shareOf(attempt), finished: Date.now() });
  }

  // Oldest first.
  get mocks() {
    return this.data.mocks.filter((mock) => mock.questions.every((id) => QUESTIONS.has(id)));
  }

  get runningMock() {
    return this.mocks.find((mock) => !mock.finished);
  }

  fileText() {
    return JSON.stringify({ format: FILE_FORMAT, drill: DATA.drill, title: DATA.title, work: this.data });
  }

  // Adds a file's work to this device's, so that neither is lost. Returns why not, or "".
  addFile(text) {
    let file = null;
    try {
      file = JSON.parse(text);
    } catch {
      // Said below, as for any other file that is not ours.
    }
    if (file?.format !== FILE_FORMAT) return "That is not a progress file. Choose the one that Save to a file made.";
    if (file.drill !== DATA.drill) {
      return "That file was saved from another quiz, with other questions. Open the same quiz.html on both devices.";
    }
    const other = soundWork(file.work);
    const attempts = new Map(Object.entries(this.data.attempts));
    for (const [id, attempt] of Object.entries(other.attempts)) attempts.set(id, further(attempts.get(id), attempt));
    this.data.attempts = Object.fromEntries(attempts);
    const mocks = new Map(this.data.mocks.map((mock) => [mock.started, mock]));
    for (const mock of other.mocks) mocks.set(mock.started, further(mocks.get(mock.started), mock));
    this.data.mocks = [...mocks.values()].sort((a, b) => a.started - b.started);
    this.data.read = [...new Set([...this.data.read, ...other.read])];
    this.save();
    return "";
  }
}
