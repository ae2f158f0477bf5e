// The worksheet: keeps what is typed, says what is left, and saves an answer file.

const DOUBLE_CLICK_MS = 1500;

const fields = all(".field");
const nameBox = byId("name");
const store = openStore(`sheet/${DATA.drill}/${DATA.sheet}`, restore);
const vocabularies = new Map(all(".problem").map((box, at) => [box, DATA.vocabularies[at]]));
// The file saved last: when, and what the sheet held then.
let lastSave = null;
let lastSaveClick = -Infinity;
let isPressing = false;

const isBlank = (field) => !tidy(entryOf(field));
const vocabularyOf = (field) => vocabularies.get(field.closest(".problem"));
const isUnreadable = (field) =>
  !isBlank(field) && !readEntry(entryOf(field), field.dataset.kind, vocabularyOf(field), field.dataset.position).length;
const inputOf = (field) => field.querySelector("input:checked") ?? field.querySelector("input");
const timeText = (time) => new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });

function addTools() {
  const tools = Object.assign(document.createElement("template"), { innerHTML: DATA.tools }).content;
  const tool = (selector) => tools.querySelector(selector);
  const bar = byId("save").parentElement;
  document.head.append(tool("style"));
  nameBox?.parentElement.after(tool("#student-line"));
  byId("unsaved").after(tool("#stored"));
  bar.classList.add("save-bar");
  bar.before(tool("#left"));
  bar.prepend(byId("saved"));
  byId("save").before(tool("#show-left"));
  for (const field of fields.filter((each) => each.querySelector("[type=radio]"))) {
    const unpick = field.appendChild(tool(".unpick").cloneNode(true));
    unpick.onclick = () => {
      inputOf(field).focus();
      setEntry(field, "");
      keep();
    };
  }
  for (const box of all("input[type=text]")) {
    box.enterKeyHint = "next";
    box.after(Object.assign(document.createElement("span"), { className: "as-printed" }));
  }
}

// Pasted text may hold characters that end a line.
const oneLine = (text) => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ").trim();
const fileLines = (pairs) => pairs.map(([label, text]) => `${label}: ${oneLine(text)}\n`).join("");
const entries = () => fields.map((field) => [field.dataset.part, entryOf(field)]);

// `grade` knows this form by its "saved" line, and takes each line below that as one answer.
function answerFile(time) {
  const details = [
    ["sheet", DATA.sheet],
    ["student", nameBox ? byId("student").value : DATA.student],
    ["name", nameBox ? nameBox.value : DATA.name],
    ["saved", time],
  ];
  return fileLines([...details.filter(([, text]) => text?.trim()), ...entries()]);
}

const isSaved = () => lastSave?.content === answerFile();

// This says only whether an entry can be read. The page does not know what is right.
function showReadability(field) {
  const unreadable = isUnreadable(field);
  const note = field.querySelector(".note");
  const text = unreadable ? `This cannot be read. ${howToWrite(field, vocabularyOf(field))}` : "";
  field.dataset.state = unreadable ? "unreadable" : "";
  field.querySelector("input[type=text]")?.setAttribute("aria-invalid", unreadable);
  if (note.textContent !== text) note.textContent = text;
}

// A warning moves the page, and a click is lost if its target moves between press and release.
function showReadabilitySoon(field) {
  if (!isPressing) showReadability(field);
  else addEventListener("mouseup", () => setTimeout(showReadability, 0, field), { once: true });
}

function whatIsLeft() {
  return {
    name: nameBox && !nameBox.value.trim() ? [nameBox.parentElement] : [],
    unreadable: fields.filter(isUnreadable),
    blank: fields.filter(isBlank),
  };
}

// Parts by name, but a problem whose parts are all among them by its heading.
function places(parts) {
  const found = new Map();
  for (const part of parts) {
    const problem = part.closest(".problem");
    const heading = problem?.querySelector("h2")?.textContent;
    const isWhole = heading && all(".field", problem).every((each) => parts.includes(each));
    const label = isWhole && isBlank(part) ? heading : (part.dataset.part ?? "Your name");
    if (!found.has(label)) found.set(label, part);
  }
  return [...found];
}

function jumpButton([label, part]) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  button.onclick = () => {
    openLeft(false);
    inputOf(part).focus({ preventScroll: true });
    inputOf(part).scrollIntoView({ block: "center" });
  };
  return button;
}

function openLeft(isOpen) {
  byId("left").hidden = !isOpen;
  byId("show-left").setAttribute("aria-expanded", isOpen);
  if (!isOpen) return;
  const left = whatIsLeft();
  for (const line of all("[data-lack]")) {
    const parts = left[line.dataset.lack];
    line.hidden = !parts.length;
    line.lastElementChild.replaceChildren(...places(parts).map(jumpButton));
  }
}

function lacks({ name, unreadable, blank }) {
  const named = (parts) =>
    parts.length > 3 ? `${parts.length} parts` : parts.map((part) => part.dataset.part).join(", ");
  const blanks = `${named(blank)} ${blank.length === 1 ? "is" : "are"} blank`;
  return [
    name.length && "your name is missing",
    unreadable.length && `${named(unreadable)} cannot be read`,
    blank.length && (blank.length === fields.length ? "nothing is answered" : blanks),
  ].filter(Boolean);
}

function saveMessage(lacking) {
  if (!lastSave) return "";
  if (!isSaved()) return `Changed since you saved on ${timeText(lastSave.time)}. That file is old: save again.`;
  if (lacking.length) return `Saved, but ${new Intl.ListFormat("en").format(lacking)}. Finish and save again, or hand it in as it is.`;
  const newest = lastSave.count > 1 ? "the newest copy of " : "";
  return `Saved. Hand in ${newest}${DATA.fileName} from your downloads.`;
}

function showStanding() {
  const left = whatIsLeft();
  const lacking = lacks(left);
  const message = saveMessage(lacking);
  byId("count").textContent = `${fields.length - left.blank.length} of ${fields.length} answered`;
  // A screen reader reads it out each time that it is set.
  if (byId("saved").textContent !== message) byId("saved").textContent = message;
  byId("saved").classList.toggle("ready", isSaved() && !lacking.length);
  byId("show-left").hidden = !lacking.length;
  openLeft(false);
  for (const copy of all(".as-printed")) copy.textContent = copy.previousElementSibling.value;
}

function showStored(work) {
  const isFound = Boolean(work?.name || work?.student) || !fields.every(isBlank);
  const whose = work?.name ? ` by \u2068${work.name}\u2069` : "";
  byId("stored").classList.toggle("found", isFound);
  byId("stored-note").textContent = isFound
    ? `This is the work left in this browser${whose}. If it is not yours, clear it.`
    : "On a shared computer, save your answers and then clear them.";
}

function restore() {
  const work = store.load();
  for (const field of fields) {
    setEntry(field, work?.answers?.[field.dataset.part] ?? "");
    showReadability(field);
  }
  if (nameBox) {
    nameBox.value = work?.name ?? "";
    byId("student").value = work?.student ?? "";
  }
  lastSave = work?.lastSave ?? null;
  showStored(work);
  showStanding();
}

function keep() {
  const answers = Object.fromEntries(entries());
  store.save({ name: nameBox?.value, student: byId("student")?.value, answers, lastSave });
  showStanding();
}

function saveAnswers({ timeStamp }) {
  if (isSaved() && timeStamp - lastSaveClick < DOUBLE_CLICK_MS) return;
  lastSaveClick = timeStamp;
  const time = new Date().toISOString();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([answerFile(time)], { type: "text/plain;charset=utf-8" }));
  link.download = DATA.fileName;
  link.click();
  lastSave = { time, content: answerFile(), count: (lastSave?.count ?? 0) + 1 };
  keep();
  openLeft(!byId("show-left").hidden);
}

function clearSheet() {
  const warning = isSaved() || fields.every(isBlank) ? "" : " These answers have not been saved to a file.";
  if (!confirm(`Erase everything typed on this sheet from this browser?${warning}`)) return;
  store.save({});
  restore();
}

// Enter moves on to the next box.
function moveOn(event) {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  const stops = all(".owner, .field");
  const next = stops[stops.indexOf(event.target.closest(".owner, .field")) + 1];
  (next ? inputOf(next) : byId("save")).focus();
}

addTools();
addEventListener("input", ({ target }) => {
  const field = target.closest(".field");
  if (field?.dataset.state) showReadability(field);
  keep();
});
addEventListener("mousedown", () => (isPressing = true));
addEventListener("mouseup", () => (isPressing = false));
addEventListener("keydown", (event) => {
  isPressing = false;
  if (event.key === "Escape") openLeft(false);
  else moveOn(event);
});
addEventListener("submit", (event) => event.preventDefault());
for (const field of fields) {
  field.addEventListener("change", () => showReadabilitySoon(field));
  field.querySelector(".note").setAttribute("aria-live", "polite");
}
byId("save").addEventListener("click", saveAnswers);
byId("clear").addEventListener("click", clearSheet);
byId("show-left").addEventListener("click", () => {
  openLeft(byId("left").hidden);
  byId("left").querySelector("button")?.focus();
});
// The save bar must cover neither the box in focus nor the end of the sheet.
new ResizeObserver(([{ target }]) =>
  requestAnimationFrame(() => {
    document.documentElement.style.scrollPaddingBottom = `${target.offsetHeight + 48}px`;
    document.body.style.paddingBottom = `${target.offsetHeight + 32}px`;
  }),
).observe(byId("left").parentElement);
restore();
watchWideBoxes();
