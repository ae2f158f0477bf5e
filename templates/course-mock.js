// Drawing a mock exam, and marking it when it is handed in.

const MOCK_LENGTH = total(DATA.mock.draws.map(({ count }) => count));
const MINUTE = 60_000;

const questionsOf = (mock) => mock.questions.map((id) => QUESTIONS.get(id));
const rightIn = (mock) => questionsOf(mock).map(({ key }, at) => mock.picks[at] === key);
const minutesFor = (count) => Math.round(count * DATA.mock.minutesEach);

function shuffled(items) {
  const places = new Map(items.map((item) => [item, Math.random()]));
  return [...items].sort((a, b) => places.get(a) - places.get(b));
}

// No statement comes twice. Unseen questions come first, then other skills, then other ideas.
function drawnQuestions() {
  const everyQuestion = [...QUESTIONS.values()];
  const sat = work.mocks.flatMap((mock) => mock.questions);
  const mix = DATA.mock.isShuffled ? shuffled : (items) => items;
  const chosen = [];
  for (const { count, among } of DATA.mock.draws) {
    for (let taken = 0; taken < count; taken++) {
      const [quotes, ideas] = ["quotes", "ideas"].map((name) => new Set(chosen.flatMap((one) => one[name])));
      const free = among
        .map((at) => everyQuestion[at])
        .filter((question) => !chosen.includes(question) && !question.quotes.some((quote) => quotes.has(quote)));
      const best = least(mix(free), (question) => [
        Boolean(work.attempt(question)) + sat.filter((id) => id === question.id).length,
        ...(DATA.mock.isShuffled
          ? [chosen.filter(({ skill }) => skill === question.skill).length, question.ideas.some((idea) => ideas.has(idea))]
          : [Number(question.id.split(".")[1])]),
      ]);
      if (best) chosen.push(best);
    }
  }
  return mix(chosen);
}

// The clock is the device's own, so it runs on while the page is closed.
function startMock() {
  const questions = drawnQuestions().map(({ id }) => id);
  const started = Date.now();
  const deadline = started + minutesFor(questions.length) * MINUTE;
  const mock = { started, deadline, questions, at: 0, picks: questions.map(() => ""), flags: questions.map(() => false) };
  work.data.mocks.push(mock);
  work.save(mock);
}

// A question's pick as an attempt with one try, after which the key is shown.
function attemptFrom(pick, question) {
  const verdict = pick === question.key ? "right" : "wrong";
  const tries = pick ? [{ verdict, mistakes: question.mistakes[pick] ?? [], codes: [], typed: pick }] : [];
  return { answers: [{ typed: pick, tries, shown: verdict !== "right" }], hints: [] };
}

// A question left blank says nothing about a skill, and can still be practiced.
function handIn(mock) {
  mock.finished = Math.min(Date.now(), mock.deadline);
  questionsOf(mock).forEach((question, at) => {
    if (!mock.picks[at]) {
      if (!work.attempt(question)) work.begin(question);
      return;
    }
    const attempt = { ...attemptFrom(mock.picks[at], question), changed: Date.now() };
    work.finish(attempt);
    work.data.attempts[question.id] = attempt;
  });
  work.save(mock);
}

// Hands in an exam whose time is up, and returns it.
function handInIfLate() {
  const mock = work.runningMock;
  if (!mock || Date.now() < mock.deadline) return null;
  handIn(mock);
  return mock;
}
