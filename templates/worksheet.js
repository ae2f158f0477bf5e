// The worksheet: keeps what is typed, and saves it as an answer file.

const fields = all(".field");
const nameBox = byId("name");
const store = openStore(`sheet/${DATA.drill}/${DATA.sheet}`, restore);
const vocabularies = new Map(all(".problem").map((box, at) => [box, DATA.vocabularies[at]]));

const isBlank = (field) => !tidy(entryOf(field));
const vocabularyOf = (field) => vocabularies.get(field.closest(".problem"));
const isUnreadable = (field) =>
  !isBlank(field) && !readEntry(entryOf(field), field.dataset.kind, vocabularyOf(field)).length;

// This says only whether an entry can be read. The page does not know what is right.
function showReadability(field) {
  const unreadable = isUnreadable(field);
  field.dataset.state = unreadable ? "unreadable" : "";
  field.querySelector("input[type=text]")?.setAttribute("aria-invalid", unreadable);
  field.querySelector(".note").textContent = unreadable
    ? `This cannot be read. ${howToWrite(field, vocabularyOf(field))}`
    : "";
}

function showCount() {
  const answered = fields.length - fields.filter(isBlank).length;
  byId("count").textContent = `${answered} of ${fields.length} answered`;
}

function restore() {
  const work = store.load();
  for (const field of fields) {
    setEntry(field, work?.answers?.[field.dataset.part] ?? "");
    showReadability(field);
  }
  if (nameBox) nameBox.value = work?.name ?? "";
  showCount();
}

function keep({ target }) {
  const answers = Object.fromEntries(fields.map((field) => [field.dataset.part, entryOf(field)]));
  const field = target.closest(".field");
  if (field?.dataset.state) showReadability(field);
  if (byId("saved").textContent) byId("saved").textContent = "Changed since you saved.";
  showCount();
  store.save({ name: nameBox?.value, answers });
}

function answerFile() {
  const details = [
    ["sheet", DATA.sheet],
    ["student", DATA.student],
    ["name", nameBox ? nameBox.value : DATA.name],
    ["saved", new Date().toISOString()],
  ];
  const lines = [
    ...details.filter(([, text]) => text),
    ...fields.map((field) => [field.dataset.part, entryOf(field)]),
  ];
  // Pasted text may hold characters that end a line.
  const oneLine = (text) => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ").trim();
  return lines.map(([label, text]) => `${label}: ${oneLine(text)}\n`).join("");
}

function saveAnswers() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([answerFile()], { type: "text/plain;charset=utf-8" }));
  link.download = DATA.fileName;
  link.click();
  const unreadable = fields.filter(isUnreadable).map((field) => field.dataset.part);
  byId("saved").textContent = unreadable.length
    ? `Saved, but ${unreadable.join(", ")} cannot be read. Correct and save again.`
    : `Hand in ${DATA.fileName} from your downloads.`;
}

// Enter moves on to the next box.
function moveOn(event) {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  const next = fields[fields.indexOf(event.target.closest(".field")) + 1];
  (next?.querySelector("input:checked") ?? next?.querySelector("input") ?? byId("save")).focus();
}

addEventListener("input", keep);
addEventListener("keydown", moveOn);
addEventListener("submit", (event) => event.preventDefault());
for (const field of fields) {
  field.addEventListener("change", () => showReadability(field));
  field.querySelector(".note").ariaLive = "polite";
}
byId("save").addEventListener("click", saveAnswers);
restore();
watchWideBoxes();
