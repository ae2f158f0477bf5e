// A drill's quiz as a whole: the list of problems, the score and the summary.

const STATE_TEXT = { new: "not started", started: "started", review: "to review", full: "full marks" };
const ALL_USED =
  "You have used every version of the problems to review. Read their solutions, and then start over, " +
  "or ask for a quiz with new numbers.";

const view = byId("view");
// The position of the problem on show, or null for the summary.
let showing = null;
const progress = new Progress(() => (showing === null ? showSummary() : showProblem(showing)));
const visit = followAddresses(arriveAt);
const goTo = (at) => visit(at === null ? "summary" : at + 1);

const marksText = (marks) => String(Number(marks.toFixed(2)));
const possible = total(DATA.problems.map((problem) => problem.marks));
const scoreText = (standings) =>
  `${marksText(total(standings.map(({ earned }) => earned)))} of ${marksText(possible)}`;

const tabs = DATA.problems.map(({ number, title }, at) =>
  button("", () => goTo(at), element("b", "", number), " ", element("span", "title", title)),
);

function paintStandings() {
  const standings = progress.standings();
  for (const { at, problem, state } of standings) {
    tabs[at].dataset.state = state;
    tabs[at].setAttribute("aria-label", `${problem.number} ${problem.title}, ${STATE_TEXT[state]}`);
    tabs[at].setAttribute("aria-current", at === showing);
  }
  byId("score").textContent = scoreText(standings);
  byId("progress").max = standings.length;
  byId("progress").value = standings.filter(({ finished }) => finished).length;
}

function paintOutcome(at) {
  const [attempt, { marks }] = [progress.attempt(at), DATA.problems[at]];
  const hasAnother = progress.nextVersion(at) !== null;
  view.querySelector("[data-another]").hidden = !hasAnother;
  if (!isFinished(attempt)) return;
  const isFull = shareOf(attempt) === 1;
  const advice = hasAnother
    ? "Read the solution, then try another like this to raise your score."
    : "Read the solution. This quiz has no more versions of the problem.";
  const earned = `${marksText(shareOf(attempt) * marks)} of ${counted(Number(marksText(marks)), "mark")}.`;
  view.querySelector("[data-result]").replaceChildren(element("strong", "", earned), ` ${isFull ? "Right first time." : advice}`);
  view.querySelector(isFull || !hasAnother ? "[data-next]" : "[data-another]").classList.add("primary");
}

function placeText({ number, versions, repeats }, version) {
  const place = `Problem ${number} of ${DATA.problems.length}`;
  const [own, distinct] = [version + 1 - repeats.filter((at) => at <= version).length, versions - repeats.length];
  return distinct > 1 ? `${place} · version ${own} of ${distinct}` : place;
}

async function showProblem(at) {
  showing = at;
  const [problem, number] = [DATA.problems[at], progress.version(at)];
  const version = await loadVersion(problem, number);
  // The student may have moved on while the version was unpacked.
  if (showing !== at || progress.version(at) !== number) return;
  const attempt = progress.attempt(at);
  const onChange = () => {
    if (isFinished(attempt)) attempt.order ??= progress.standing(at).finished;
    paintOutcome(at);
    paintStandings();
    progress.save();
  };
  const shown = new ProblemView(view, version, attempt, { onChange, onType: () => progress.save() });
  const isLast = at === DATA.problems.length - 1;
  shown.find("[data-place]").textContent = placeText(problem, number);
  shown.find("h2").textContent = problem.title;
  shown.find("[data-marks]").textContent = counted(Number(marksText(problem.marks)), "mark");
  shown.find("[data-next]").textContent = isLast ? "See summary" : "Next problem";
  shown.find("[data-next]").onclick = () => goTo(isLast ? null : at + 1);
  shown.find("[data-another]").onclick = () => goToAnother(at);
  paintOutcome(at);
  paintStandings();
  tabs[at].scrollIntoView({ block: "nearest", inline: "center" });
}

function resultRow({ at, problem, earned, state, finished }) {
  const name = element("th", "", button("plain", () => goTo(at), `${problem.number}. ${problem.title}`));
  name.scope = "row";
  const marks = state === "new" ? "–" : `${marksText(earned)} of ${marksText(problem.marks)}`;
  return element("tr", state, name, element("td", "", finished), element("td", "", marks));
}

// The first problem not finished, or else the weakest that has a version left.
function nextToPractice(standings) {
  const weak = standings.filter((s) => s.state === "review" && progress.nextVersion(s.at) !== null);
  return standings.find(({ finished }) => !finished) ?? weak.sort((a, b) => a.share - b.share)[0];
}

function adviceText(standings, next) {
  const count = (state) => standings.filter((standing) => standing.state === state).length;
  const tally =
    `${counted(count("full"), "problem")} with full marks, ${count("review")} to review and ` +
    `${count("new") + count("started")} to finish. Each counts by the version you finished last.`;
  if (next) return tally;
  return `${tally} ${count("review") ? ALL_USED : "You are done. Come back in a few days to see that it has stayed with you."}`;
}

function showSummary() {
  showing = null;
  view.replaceChildren(fromTemplate("summary-view"));
  const find = (selector) => view.querySelector(selector);
  const [standings, mistakes] = [progress.standings(), progress.mistakes()];
  const next = nextToPractice(standings);
  find("h2").textContent = `${scoreText(standings)} marks`;
  find("[data-advice]").textContent = adviceText(standings, next);
  find("tbody").append(...standings.map(resultRow));
  find("[data-mistakes]").hidden = !mistakes.length;
  find("ul").append(...mistakeItems(mistakes));
  const practice = find("[data-practice]");
  practice.hidden = !next;
  if (next) {
    practice.textContent = `${next.finished ? "Practice" : "Go on with"} problem ${next.problem.number}`;
    const isDone = next.finished && isFinished(progress.attempt(next.at));
    practice.onclick = () => (isDone ? goToAnother(next.at) : goTo(next.at));
  }
  find("[data-reset]").onclick = startOver;
  paintStandings();
  watchWideBoxes();
}

// The problem that the page opened at has no address.
const openedAt = progress.work.at;

async function showAddress([place]) {
  if (place === "summary") return showSummary();
  progress.work.at = DATA.problems[place - 1] ? place - 1 : openedAt;
  await showProblem(progress.work.at);
}

async function arriveAt(address) {
  await showAddress(address);
  byId("announcer").replaceChildren();
  view.querySelector("h2").focus({ preventScroll: true });
  scrollTo(0, 0);
  progress.save();
}

function goToAnother(at) {
  progress.takeNextVersion(at);
  goTo(at);
}

function startOver() {
  if (!confirm("Erase your answers and score for this quiz?")) return;
  progress.reset();
  goTo(0);
}

// In a browser too old to unpack the problems, the page's notice stays in their place.
if (window.DecompressionStream) {
  view.replaceChildren();
  byId("problems").append(...tabs.map((tab) => element("li", "", tab)));
  byId("open-summary").onclick = () => goTo(null);
  byId("skip").onclick = () => view.querySelector("h2").focus();
  showAddress(addressParts());
}
