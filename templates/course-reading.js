// Lessons, the formula sheet and the tables: as screens, and in a panel over a problem.

const panel = byId("panel");
let panelTurn = 0;

function markAsRead(lesson) {
  if (work.data.read.includes(lesson.id)) return;
  work.data.read.push(lesson.id);
  work.save();
}

// Shows one of the pages, with a button for each. `heading` is a section to scroll to.
async function openPanel(title, pages, page = pages[0], heading = "") {
  const turn = ++panelTurn;
  const reading = await readingFrom(page);
  if (turn !== panelTurn) return;
  const tabs = pages.map((other) => {
    const tab = button("", () => openPanel(title, pages, other), other.title);
    tab.setAttribute("aria-pressed", other === page);
    return tab;
  });
  const wasOpen = panel.open;
  reading.classList.toggle("formulas", pages === DATA.formulas);
  byId("panel-title").textContent = title;
  byId("panel-body").replaceChildren(pages.length > 1 ? element("div", "words", ...tabs) : "", reading);
  if (wasOpen) tabs[pages.indexOf(page)].focus();
  else panel.showModal();
  watchWideBoxes();
  byId("panel-body").scrollTop = 0;
  all("h3", reading).find(({ textContent }) => textContent === heading)?.scrollIntoView();
}

// At the formulas of the skill on screen, if there is one.
function openFormulas(skill) {
  const page = DATA.formulas.find(({ id }) => id === skill?.topic);
  openPanel("Formula sheet", DATA.formulas, page, skill?.formulas);
}

const openTables = () => openPanel("Statistical tables", DATA.tables);

function lessonButton(skill) {
  const lesson = lessonOf(skill.lesson);
  const open = () => {
    markAsRead(lesson);
    openPanel(lesson.title, [lesson]);
  };
  return lesson ? button("small", open, "Lesson") : "";
}

function lessonRow(lesson) {
  const aside = work.data.read.includes(lesson.id) ? badge("full", "Opened") : badge("new", `${lesson.minutes} min`);
  return link("row", ["lesson", lesson.id], ...rowContent(lesson.title, lesson.summary, aside));
}

function lessonsScreen() {
  const byTopic = DATA.topics.map((topic) => [topic, DATA.lessons.filter((lesson) => lesson.topic === topic.id)]);
  return [
    screenHeading("Lessons", "Each gives the idea, the formulas, a worked example and the traps."),
    ...byTopic.map(([topic, lessons]) => lessons.length > 0 && card(topic.title, rows(lessons.map(lessonRow)))),
  ];
}

async function lessonScreen(id) {
  const lesson = lessonOf(id);
  if (!lesson) return null;
  markAsRead(lesson);
  const next = DATA.lessons[DATA.lessons.indexOf(lesson) + 1];
  const scope = SKILLS.some((skill) => skill.lesson === id) ? `lesson/${id}` : `topic/${lesson.topic}`;
  const onward = actions(
    next && link("button", ["lesson", next.id], "Next lesson"),
    button("primary", () => practice(scope), "Practice this"),
  );
  onward.classList.add("onward");
  return [screenHeading(lesson.title, lesson.summary, backLink(["lessons"], "Lessons")), card("", await readingFrom(lesson), onward)];
}
