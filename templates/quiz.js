// The quiz as a whole: the list of problems, the score and the summary.

const STATE_TEXT = { new: "not started", started: "started", review: "to review", full: "full marks" };
const MOST_MISTAKES = 5;

const view = byId("view");
// The position of the problem on show, or null for the summary.
let showing = null;
const progress = new Progress(() => (showing === null ? showSummary() : showProblem(showing)));

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const possible = total(DATA.problems.map((problem) => problem.marks));
const scoreText = (standings) =>
  `${marksText(total(standings.map(({ earned }) => earned)))} of ${marksText(possible)}`;

function problemButton(className, at, ...children) {
  const button = element("button", className, ...children);
  button.onclick = () => goTo(at);
  return button;
}

const tabs = DATA.problems.map(({ number, title }, at) =>
  problemButton("", at, element("b", "", number), " ", element("span", "title", title)),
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

async function showProblem(at) {
  showing = at;
  const number = progress.version(at);
  const version = await loadVersion(DATA.problems[at], number);
  // The student may have moved on while the version was unpacked.
  if (showing !== at || progress.version(at) !== number) return;
  new ProblemView(view, progress, at, version, paintStandings);
  const isLast = at === DATA.problems.length - 1;
  const next = view.querySelector("[data-next]");
  next.textContent = isLast ? "See summary" : "Next problem";
  next.onclick = () => goTo(isLast ? null : at + 1);
  view.querySelector("[data-another]").onclick = () => goToAnother(at);
  paintStandings();
  tabs[at].scrollIntoView({ block: "nearest", inline: "center" });
}

function resultRow({ at, problem, earned, state, finished }) {
  const name = element("th", "", problemButton("plain", at, `${problem.number}. ${problem.title}`));
  name.scope = "row";
  const marks = state === "new" ? "–" : `${marksText(earned)} of ${marksText(problem.marks)}`;
  return element("tr", state, name, element("td", "", finished), element("td", "", marks));
}

// The first problem not finished, or else the weakest that has a version left.
function nextToPractice(standings) {
  const share = ({ earned, problem }) => earned / problem.marks;
  const weak = standings.filter((s) => s.state === "review" && progress.nextVersion(s.at) !== null);
  return standings.find(({ finished }) => !finished) ?? weak.sort((a, b) => share(a) - share(b))[0];
}

function showSummary() {
  showing = null;
  view.replaceChildren(fromTemplate("summary-view"));
  const find = (selector) => view.querySelector(selector);
  const standings = progress.standings();
  const count = (state) => standings.filter((standing) => standing.state === state).length;
  find("h2").textContent = `${scoreText(standings)} marks`;
  find("[data-advice]").textContent =
    `${counted(count("full"), "problem")} with full marks, ${count("review")} to review and ` +
    `${count("new") + count("started")} to finish. Each counts by the version you finished last.`;
  find("tbody").append(...standings.map(resultRow));
  const mistakes = progress.mistakes().slice(0, MOST_MISTAKES);
  find("[data-mistakes]").hidden = !mistakes.length;
  find("ul").append(...mistakes.map(([id, n]) => mistakeNote("li", id, ` (${counted(n, "part")})`)));
  const next = nextToPractice(standings);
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

async function goTo(at) {
  if (at === null) showSummary();
  else {
    progress.work.at = at;
    await showProblem(at);
  }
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
  showProblem(progress.work.at);
}
