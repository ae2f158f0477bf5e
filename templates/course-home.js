// The first screen, with what to do next, and the screen of progress.

// So many missed questions are worth a sitting of their own.
const MISSED_WORTH_A_SITTING = 8;

function stepFor(skill, why) {
  const lesson = lessonOf(skill.lesson);
  if (lesson && !work.data.read.includes(lesson.id)) {
    const go = () => visit(`lesson/${encodeURIComponent(lesson.id)}`);
    return { title: lesson.title, why: `${lesson.summary.replace(/\.?$/, ".")} About ${counted(lesson.minutes, "minute")}.`, label: "Read the lesson", go };
  }
  const scope = lesson ? `lesson/${lesson.id}` : `topic/${skill.topic}`;
  return { title: skill.title, why, label: "Practice", go: () => openQuestion(nextQuestion(`skill/${skill.at}`), scope) };
}

function nextStep() {
  const mock = work.runningMock;
  if (mock) {
    const why = `The clock is running, with ${durationText(Math.ceil((mock.deadline - Date.now()) / MINUTE))} left.`;
    return { title: "Your mock exam", why, label: "Go back to the exam", go: () => visit("exam") };
  }
  const open = QUESTIONS.get(work.data.question);
  const attempt = open && work.attempt(open);
  if (attempt && isStarted(attempt) && !isFinished(attempt)) {
    return { title: open.skill.title, why: "You are partway through a question.", label: "Go on", go: () => visit(`question/${open.id}`) };
  }
  const missed = missedQuestions();
  const again = {
    title: counted(missed.length, "missed question"),
    why: "Put these right before you go on to new ones.",
    label: "Do them again",
    go: () => practice("missed"),
  };
  if (missed.length >= MISSED_WORTH_A_SITTING) return again;
  const skills = SKILLS.filter((skill) => skill.questions.some((question) => !work.attempt(question)));
  const skill = least(skills, (one) => [isSecure(one), scoreOf(one) ?? UNTRIED]);
  const score = skill && scoreOf(skill);
  if (score === null) return stepFor(skill, "You have not tried this skill yet.");
  if (score < SECURE) return stepFor(skill, `This is your weakest skill, at ${percent(score)}.`);
  if (skill && !isSecure(skill)) return stepFor(skill, "One more right answer makes this skill secure.");
  if (missed.length) return again;
  if (!MOCK_LENGTH) return { title: "Keep it fresh", why: "Go over every topic again.", label: "Practice", go: () => practice("") };
  return { title: "A mock exam", why: "You have practiced every skill. See how it holds up against the clock.", label: "Go to the mock exam", go: () => visit("exam") };
}

function homeScreen() {
  const { title, why, label, go } = nextStep();
  const standings = DATA.topics.map(standingIn);
  const sum = (name) => total(standings.map((standing) => standing[name]));
  const lead = sum("tried")
    ? `You have tried ${sum("tried")} of ${counted(SKILLS.length, "skill")}${sum("secure") ? `, and are secure in ${sum("secure")}` : ""}.`
    : `${counted(DATA.lessons.length, "lesson")} and ${QUESTIONS.size.toLocaleString("en")} questions with worked solutions, all in this one file.`;
  const next = element("section", "card next", element("p", "eyebrow", "Next"), element("h3", "", title), element("p", "", why), button("primary", go, label));
  return [screenHeading(sum("tried") ? "Welcome back" : "Welcome", lead), next, card("Topics", rows(standings.map(topicRow)))];
}

function saveToFile() {
  const address = URL.createObjectURL(new Blob([work.fileText()], { type: "application/json" }));
  const name = `srm-progress-${new Date().toLocaleDateString("sv")}.json`;
  Object.assign(element("a"), { href: address, download: name }).click();
  byId("file-note").textContent = `Saved as ${name}, among your downloads.`;
}

async function loadFromFile(input) {
  const [file] = input.files;
  if (!file) return;
  const fault = work.addFile(await file.text());
  await repaint();
  byId("load").focus();
  byId("file-note").textContent = fault || "Loaded. The file’s work has been added to what was here.";
}

function startOver() {
  if (!confirm("Erase all your answers and mock exams on this device?")) return;
  work.reset();
  visit("home");
}

function progressScreen() {
  const tools = fromTemplate("progress-tools");
  const input = tools.querySelector("input");
  input.onchange = () => loadFromFile(input);
  tools.querySelector("#load").onclick = () => input.click();
  tools.querySelector("#save").onclick = saveToFile;
  tools.querySelector("[data-reset]").onclick = startOver;
  const results = SKILLS.map(resultsOf);
  const figure = (count, whole, words) => element("li", "", element("b", "", count), ` of ${whole.toLocaleString("en")} ${words}`);
  const figures = [
    figure(results.flat().length, QUESTIONS.size, "questions done"),
    figure(countOf(SKILLS.map(isSecure)), SKILLS.length, "skills secure"),
    figure(DATA.lessons.filter(({ id }) => work.data.read.includes(id)).length, DATA.lessons.length, "lessons opened"),
  ];
  const mistakes = mistakesToWatch(results);
  return [
    screenHeading("Progress"),
    element("ul", "card figures", ...figures),
    mistakes.length > 0 && card("Mistakes to watch", element("ul", "mistakes", ...mistakeItems(mistakes))),
    pastMocks(),
    tools,
  ];
}
