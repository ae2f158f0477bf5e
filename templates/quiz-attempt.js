// A student's work on one version of a problem.

// The credit for a right answer on each try.
const CREDIT = [1, 0.5];

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

// One part: what its box holds, the tries marked, and whether it was given away.
const newAnswer = () => ({ typed: "", tries: [], shown: false });
const isRight = (answer) => answer.tries.at(-1)?.verdict === "right";
const isSettled = (answer) => answer.shown || isRight(answer) || answer.tries.length >= CREDIT.length;
const creditOf = (answer) => (isRight(answer) ? (CREDIT[answer.tries.length - 1] ?? 0) : 0);

// An attempt has an answer for each part, and lists the groups whose hint was asked for.
const newAttempt = (parts) => ({ answers: Array.from({ length: parts }, newAnswer), hints: [] });
const isFinished = (attempt) => attempt.answers.every(isSettled);
const isStarted = (attempt) => attempt.answers.some((answer) => answer.shown || answer.tries.length);
const shareOf = (attempt) => total(attempt.answers.map(creditOf)) / attempt.answers.length;

function isAttempt(stored, parts) {
  const isTry = (tried) => typeof tried?.typed === "string" && Array.isArray(tried.mistakes);
  const isAnswer = (answer) => typeof answer?.typed === "string" && answer.tries?.every?.(isTry);
  return Array.isArray(stored?.hints) && stored.answers?.length === parts && stored.answers.every?.(isAnswer);
}

// From a list of attempts for each problem, oldest first: [mistake id, the parts in which it was
// made], commonest first. A perfect attempt puts that problem's earlier mistakes to rest.
function mistakesToWatch(histories) {
  const counts = new Map();
  for (const attempts of histories) {
    const recent = attempts.slice(attempts.map(shareOf).lastIndexOf(1) + 1);
    for (const answer of recent.flatMap((attempt) => attempt.answers)) {
      for (const id of new Set(answer.tries.flatMap((tried) => tried.mistakes))) {
        if (Object.hasOwn(DATA.mistakes, id)) counts.set(id, (counts.get(id) ?? 0) + 1);
      }
    }
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}

// The key of a part, on the scale that the student used for its ask.
function keyFor(version, attempt, position) {
  const part = version.parts[position];
  const typed = attempt.answers.map((answer) => answer.tries.at(-1)?.typed);
  const isScaled = part.scaled && scalesOf(version, askOf(version, position), typed).isScaled;
  return isScaled ? { key: part.scaled.shown, shown: part.scaled.shown } : part;
}

// The sheet on which the ask of `position` is marked: right answers as they were typed, and the key
// for a missed part of another ask. A key of this ask is left out, or it would choose the scale.
function sheetFor(version, attempt, position) {
  const { positions } = askOf(version, position);
  return attempt.answers.map((answer, at) => {
    if (isRight(answer)) return answer.tries.at(-1).typed;
    if (positions.includes(at)) return isSettled(answer) ? "" : answer.typed;
    return isSettled(answer) ? keyFor(version, attempt, at).shown : "";
  });
}
