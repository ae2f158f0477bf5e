// Pieces that several of a course's screens have.

const percent = (share) => `${Math.round(100 * share)}%`;
const topicOf = (id) => DATA.topics.find((topic) => topic.id === id);
const lessonOf = (id) => DATA.lessons.find((lesson) => lesson.id === id);
const quiet = (...children) => element("p", "quiet", ...children);
const actions = (...children) => element("div", "actions", ...children);

function link(className, address, ...children) {
  return Object.assign(element("a", className, ...children), { href: `#/${address.map(encodeURIComponent).join("/")}` });
}

function screenHeading(title, lead, above) {
  const heading = Object.assign(element("h2", "", title), { tabIndex: -1 });
  return element("div", "screen-heading", above, heading, lead && element("p", "lead", lead));
}

const backLink = (address, text) => link("back", address, text);
const card = (title, ...children) => element("section", "card", title && element("h3", "", title), ...children);
const rows = (items) => element("ul", "rows", ...items.map((item) => element("li", "", item)));

// What a link or a button in `rows` holds.
function rowContent(title, detail, aside, below) {
  const words = element("span", "row-words", element("b", "", title), " ", detail && element("span", "quiet", detail));
  return [words, " ", element("span", "row-aside", aside), below];
}

function badge(state, text) {
  const made = element("span", "badge", text);
  made.dataset.state = state;
  return made;
}

const scoreBadge = (score) => (score === null ? badge("new", "New") : badge(score >= SECURE ? "full" : "review", percent(score)));

// A picture of what the words beside it say.
function meter(good, begun, whole) {
  const piece = (className, count) => {
    const made = element("span", className);
    made.style.width = `${(100 * count) / whole}%`;
    return made;
  };
  return element("span", "meter", piece("good", good), piece("begun", begun));
}

function topicRow({ topic, skills, tried, secure, score }) {
  const weight = topic.weight ? `${topic.weight.join("–")}% of the exam · ` : "";
  const tally = tried ? `${secure} of ${skills} secure` : counted(skills, "skill");
  const detail = weight + tally.replaceAll(" ", "\u00a0");
  return link("row", ["topic", topic.id], ...rowContent(topic.title, detail, scoreBadge(score), meter(secure, tried - secure, skills)));
}

function durationText(minutes) {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return [hours && counted(hours, "hour"), (rest || !hours) && counted(rest, "minute")].filter(Boolean).join(" ");
}

async function readingFrom({ pack }) {
  return Object.assign(element("div", "reading"), { innerHTML: await unpacked(pack) });
}
