// The screens of a mock exam: before it, during it and after it.

const WARNING_MINUTES = 10;

const mockScore = (mock) => `${countOf(rightIn(mock))} of ${mock.questions.length}`;
const dateText = (time) => new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
const goToResult = (mock) => visit(`result/${mock.started}`, { inPlace: true });

function clockText({ deadline }) {
  const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

function tick() {
  const late = handInIfLate();
  if (late && addressParts()[0] === "exam") goToResult(late);
  const mock = work.runningMock;
  const clock = byId("clock");
  if (!mock || !clock) return;
  clock.textContent = clockText(mock);
  const isLow = mock.deadline - Date.now() <= WARNING_MINUTES * MINUTE;
  if (isLow && !clock.matches(".low")) announce(`Less than ${WARNING_MINUTES} minutes left.`);
  clock.classList.toggle("low", isLow);
}

function pastMocks() {
  const row = (mock) => {
    const share = countOf(rightIn(mock)) / mock.questions.length;
    return link("row", ["result", mock.started], ...rowContent(`${mockScore(mock)} right`, dateText(mock.started), scoreBadge(share)));
  };
  const past = work.mocks.filter((mock) => mock.finished).reverse();
  return past.length > 0 && card("Your mock exams", rows(past.map(row)));
}

function examIntroduction() {
  const intro = fromTemplate("exam-introduction");
  intro.querySelector("[data-questions]").textContent = MOCK_LENGTH;
  intro.querySelector("[data-time]").textContent = durationText(minutesFor(MOCK_LENGTH));
  intro.querySelector("button").onclick = () => {
    if (!work.runningMock) startMock();
    visit("exam/1");
  };
  const lead = DATA.mock.isShuffled ? "Drawn afresh each time, by the syllabus’s weights." : "";
  return [screenHeading("Mock exam", lead), intro, pastMocks()];
}

// A numbered link for each question. `describe` gives its state, and that in words.
function questionGrid(mock, address, describe, current) {
  const cells = mock.questions.map((_, at) => {
    const [state, words] = describe(at);
    const cell = link(mock.flags[at] ? "flagged" : "", [...address, at + 1], at + 1);
    cell.dataset.state = state;
    cell.setAttribute("aria-label", `Question ${at + 1}, ${words}${mock.flags[at] ? ", flagged" : ""}`);
    if (at === current) cell.setAttribute("aria-current", "step");
    return element("li", "", cell);
  });
  return element("ol", "grid", ...cells);
}

function confirmHandIn(mock) {
  const [blank, flagged] = [mock.picks.filter((pick) => !pick).length, countOf(mock.flags)];
  const left = blank || flagged ? `You have ${counted(blank, "question")} unanswered and ${flagged} flagged. ` : "";
  if (!confirm(`${left}Hand in the exam? You cannot change your answers afterward.`)) return;
  if (!mock.finished) handIn(mock);
  goToResult(mock);
}

async function examScreen(number) {
  if (!MOCK_LENGTH) return null;
  const mock = work.runningMock;
  if (!mock) return examIntroduction();
  const at = mock.questions[number - 1] ? number - 1 : mock.at;
  const version = await loadVersion(DATA, questionsOf(mock)[at].at);
  const screen = fromTemplate("exam-view").firstElementChild;
  const find = (selector) => screen.querySelector(selector);
  const paint = () => {
    const describe = (other) => (mock.picks[other] ? ["answered", "answered"] : ["", "not answered"]);
    find("[data-grid]").replaceChildren(questionGrid(mock, ["exam"], describe, at));
    find("[data-tally]").textContent = `${countOf(mock.picks)} of ${mock.picks.length} answered, ${countOf(mock.flags)} flagged`;
    find("[data-flag]").setAttribute("aria-pressed", mock.flags[at]);
    find("[data-clear]").hidden = !mock.picks[at];
  };
  // A change that comes after the time is up does not count.
  const change = (list, value) => {
    tick();
    if (mock.finished) return;
    mock[list][at] = value;
    work.save(mock);
    paint();
  };
  const isLast = at === mock.questions.length - 1;
  const onward = () => (isLast ? confirmHandIn(mock) : visit(`exam/${at + 2}`));
  mock.at = at;
  find("h2").textContent = `Question ${at + 1} of ${mock.questions.length}`;
  find("#clock").textContent = clockText(mock);
  find("[data-body]").innerHTML = version.html;
  setEntry(find(".field"), mock.picks[at]);
  find("form").oninput = () => change("picks", entryOf(find(".field")));
  find("form").onsubmit = (event) => event.preventDefault();
  find("form").onkeydown = (event) => event.key === "Enter" && !event.repeat && onward();
  find("[data-flag]").onclick = () => change("flags", !mock.flags[at]);
  find("[data-tables]").hidden = !DATA.tables.length;
  find("[data-tables]").onclick = openTables;
  find("[data-clear]").onclick = () => {
    setEntry(find(".field"), "");
    change("picks", "");
    find("input").focus();
  };
  find("[data-previous]").disabled = !at;
  find("[data-previous]").onclick = () => visit(`exam/${at}`);
  find("[data-next]").textContent = isLast ? "Finish" : "Next";
  find("[data-next]").onclick = onward;
  find("[data-hand-in]").onclick = () => confirmHandIn(mock);
  paint();
  return [screen];
}

function markedGrid(mock, current) {
  const right = rightIn(mock);
  const describe = (at) => (right[at] ? ["right", "right"] : mock.picks[at] ? ["wrong", "wrong"] : ["shown", "not answered"]);
  return questionGrid(mock, ["result", mock.started], describe, current);
}

function topicResults(mock) {
  const [questions, right] = [questionsOf(mock), rightIn(mock)];
  return DATA.topics.flatMap((topic) => {
    const own = right.filter((_, at) => questions[at].skill.topic === topic.id);
    const [count, whole] = [countOf(own), own.length];
    if (!whole) return [];
    const content = rowContent(topic.title, `${count} of ${whole} right`, scoreBadge(count / whole), meter(count, 0, whole));
    return [link("row", ["topic", topic.id], ...content)];
  });
}

async function reviewScreen(mock, at) {
  const [question, pick] = [questionsOf(mock)[at], mock.picks[at]];
  if (work.runningMock?.questions.includes(question.id)) return null;
  const version = await loadVersion(DATA, question.at);
  const shown = problemCard(question, version, attemptFrom(pick, question), `Question ${at + 1} of ${mock.questions.length}`, {});
  const isLast = at === mock.questions.length - 1;
  if (!pick) shown.find(".verdict strong").textContent = "Not answered.";
  shown.find("[data-result]").remove();
  shown.find(".outcome details").open = true;
  shown.find(".onward").replaceChildren(
    at ? link("button", ["result", mock.started, at], "Previous") : "",
    link("button primary", ["result", mock.started, ...(isLast ? [] : [at + 2])], isLast ? "Back to the score" : "Next"),
  );
  return [backLink(["result", mock.started], "Your score"), shown.root, card("Questions", markedGrid(mock, at))];
}

function resultScreen(started, number) {
  const mock = work.mocks.find((one) => one.finished && `${one.started}` === started);
  if (!mock) return null;
  if (mock.questions[number - 1]) return reviewScreen(mock, number - 1);
  const right = rightIn(mock);
  const used = durationText(Math.ceil((mock.finished - mock.started) / MINUTE));
  const ending = mock.finished === mock.deadline ? "The time ran out." : `You took ${used}.`;
  const review = link("button primary", ["result", started, Math.max(0, right.indexOf(false)) + 1], "Review with solutions");
  return [
    screenHeading(`${mockScore(mock)} right`, `That is ${percent(countOf(right) / right.length)}. ${ending}`, backLink(["exam"], "Mock exam")),
    actions(review),
    card("By topic", rows(topicResults(mock))),
    card("Questions", markedGrid(mock)),
  ];
}
