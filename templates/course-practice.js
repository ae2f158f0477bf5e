// Choosing what to practice, and practicing it.

// The skill of the question on screen, for the formula sheet to open at.
let skillOnScreen = null;

function openQuestion(question, scope) {
  work.data.scope = scope;
  if (!work.attempt(question) || isFinished(work.attempt(question))) work.begin(question);
  return visit(`question/${question.id}`);
}

function practice(scope, last) {
  const question = nextQuestion(scope, last);
  return question ? openQuestion(question, scope) : visit("practice");
}

function missedRow(question) {
  const { title, topic } = question.skill;
  const content = rowContent(title, topicOf(topic).title, badge("review", percent(work.attempt(question).share)));
  return button("row", () => openQuestion(question, "missed"), ...content);
}

function practiceScreen() {
  const missed = missedQuestions();
  const again = missed.length
    ? [
        quiet("A question leaves this list when you get all of it right first time."),
        actions(button("primary", () => practice("missed"), `Do ${missed.length > 1 ? "them" : "it"} again`)),
        rows(missed.map(missedRow)),
      ]
    : [quiet("None. A question that you miss waits here for you to do it again.")];
  return [
    screenHeading("Practice", "Choose a topic. Your weakest comes first."),
    card("Topics", rows(weakestFirst(DATA.topics.map(standingIn)).map(topicRow))),
    card(missed.length ? `Missed questions (${missed.length})` : "Missed questions", ...again),
  ];
}

function skillRow({ skill, score }) {
  const unseen = skill.questions.filter((question) => !work.attempt(question)).length;
  const detail = `${unseen} of ${counted(skill.questions.length, "question")} unseen`;
  return button("row", () => practice(`skill/${skill.at}`), ...rowContent(skill.title, detail, scoreBadge(score)));
}

function topicScreen(id) {
  const topic = topicOf(id);
  if (!topic) return null;
  const skills = weakestFirst(skillsOn(id).map((skill) => ({ skill, score: scoreOf(skill) })));
  const lessons = DATA.lessons.filter((lesson) => lesson.topic === id);
  const lead = `A skill is secure once your last two or three questions on it average ${percent(SECURE)}.`;
  return [
    screenHeading(topic.title, lead, backLink(["practice"], "Practice")),
    actions(button("primary", () => practice(`topic/${id}`), "Practice this topic")),
    card("Skills, weakest first", rows(skills.map(skillRow))),
    lessons.length > 0 && card("Lessons", rows(lessons.map(lessonRow))),
  ];
}

// A problem in a card, under its skill's name and beside its lesson.
function problemCard(question, version, attempt, place, handlers) {
  const shown = new ProblemView(element("div", "card"), version, attempt, handlers);
  shown.find("[data-place]").textContent = place;
  shown.find("h2").textContent = question.skill.title;
  shown.find("[data-marks]").replaceChildren(lessonButton(question.skill));
  skillOnScreen = question.skill;
  return shown;
}

function resultWords({ answers }) {
  const firstTime = answers.filter((answer) => creditOf(answer) === 1).length;
  if (firstTime === answers.length) return [element("strong", "", "Right first time.")];
  const tally = answers.length > 1 ? `${firstTime} of ${answers.length} parts right first time.` : "Not right first time.";
  return [element("strong", "", tally), " Read the solution. This question is now in your list to do again."];
}

async function questionScreen(id) {
  const question = QUESTIONS.get(id);
  if (!question || work.runningMock?.questions.includes(id)) return null;
  const version = await loadVersion(DATA, question.at);
  const attempt = work.attempt(question) ?? work.begin(question);
  const { scope } = work.data;
  const isAgain = attempt.finished && !isFinished(attempt);
  const paint = () => {
    const isDone = isFinished(attempt);
    shown.find("[data-result]").replaceChildren(...resultWords(attempt));
    shown.find("[data-another]").hidden = !isDone || !practicable([question.skill]).some((one) => !work.attempt(one));
    shown.find("[data-next]").textContent = isDone ? "Next question" : "Skip";
    shown.find("[data-next]").className = isDone ? "primary" : "plain";
  };
  const onChange = () => {
    if (isFinished(attempt)) work.finish(attempt);
    work.save(attempt);
    paint();
  };
  const place = `${topicOf(question.skill.topic).title}${isAgain ? " · seen before" : ""}`;
  const shown = problemCard(question, version, attempt, place, { onChange, onType: () => work.save(attempt) });
  shown.find("[data-another]").onclick = () => openQuestion(nextQuestion(`skill/${question.skill.at}`), scope);
  shown.find("[data-next]").onclick = () => {
    work.save(attempt);
    practice(scope, question);
  };
  paint();
  work.data.question = id;
  const back = scope === "missed" ? backLink(["practice"], "Missed questions") : backLink(["topic", question.skill.topic], "All skills");
  return [back, shown.root, !question.key && fromTemplate("rules")];
}
