// A course as a whole: which screen each address shows.

// Each gives a screen's elements, or null if there is no such thing. With it goes its tab.
const SCREENS = new Map([
  ["home", [homeScreen, "home"]],
  ["lessons", [lessonsScreen, "lessons"]],
  ["lesson", [lessonScreen, "lessons"]],
  ["practice", [practiceScreen, "practice"]],
  ["topic", [topicScreen, "practice"]],
  ["question", [questionScreen, "practice"]],
  ["exam", [examScreen, "exam"]],
  ["result", [resultScreen, "exam"]],
  ["progress", [progressScreen, "progress"]],
]);

const view = byId("view");
const work = new Work(repaint);
const visit = followAddresses(arrive);
let paintTurn = 0;

async function screenAt([name, ...rest]) {
  const late = handInIfLate();
  if (late && (!name || name === "exam")) return [resultScreen(`${late.started}`), "exam"];
  const usual = DATA.opensAsExam || work.runningMock ? "exam" : "home";
  const [screen, tab] = SCREENS.get(name) ?? SCREENS.get(usual);
  const elements = await screen(...rest);
  return elements ? [elements, tab] : screenAt([work.runningMock ? "exam" : "home"]);
}

async function repaint() {
  const turn = ++paintTurn;
  skillOnScreen = null;
  const [elements, tab] = await screenAt(addressParts());
  // The student may have moved on while the screen was unpacked.
  if (turn !== paintTurn) return;
  view.replaceChildren(...elements.filter(Boolean));
  for (const one of all("nav a")) one.setAttribute("aria-current", one.hash === `#/${tab}` && "page");
  // As on the day, an exam has the tables and no formula sheet.
  byId("formulas").hidden = !DATA.formulas.length || Boolean(byId("clock"));
  document.title = `${view.querySelector("h2").textContent} · ${DATA.title}`;
  watchWideBoxes();
}

async function arrive() {
  panel.close();
  await repaint();
  byId("announcer").replaceChildren();
  view.querySelector("h2").focus({ preventScroll: true });
  scrollTo(0, 0);
  work.save();
}

// In a browser too old to unpack the problems, the page's notice stays in their place.
if (window.DecompressionStream) {
  view.replaceChildren();
  byId("skip").onclick = () => view.querySelector("h2").focus();
  byId("formulas").onclick = () => openFormulas(skillOnScreen);
  byId("tables").onclick = openTables;
  byId("tables").hidden = !DATA.tables.length;
  byId("close-panel").onclick = () => panel.close();
  // A click beside the panel lands on the dialog itself.
  panel.onclick = ({ target }) => target === panel && panel.close();
  document.querySelector("nav [href='#/exam']").parentElement.hidden = !MOCK_LENGTH;
  setInterval(tick, 500);
  repaint();
}
