// The review of scanned answers. Each group is one part's crops; the one with no part is of ids.

const reviewStore = openStore(`review/${DATA.drill}`, () => location.reload());
const reviewed = reviewStore.load() ?? {};
const pictures = byId("pictures").textContent.split("\n");
const crops = DATA.groups.flatMap((group) => {
  group.crops = group.crops.map(([id, where, text, doubt, line]) => {
    // Once a reading has been graded, the page comes back changed, and the kept one is dropped.
    const key = JSON.stringify([id, text, doubt]);
    return { id, where, text, doubt, jpeg: pictures[line], group, key };
  });
  return group.crops;
});
const waitingCrops = crops.filter((crop) => crop.doubt);
const isReviewed = (crop) => crop.key in reviewed;

// The text as it will be graded, or null if it is no answer to the part.
function asAnswer(text, { part, choices, several }) {
  if (!part) return text && !text.includes("?") ? text : null;
  if (!text) return "";
  if (!choices.length) return readNumbers(text, { roots: true }).length ? text : null;
  const named = (word) => choices.find((choice) => tidy(choice) === tidy(word));
  const picked = named(text) ? [named(text)] : text.split(text.includes(",") ? "," : / +/).map(named);
  return picked.every(Boolean) && (several || picked.length === 1) ? picked.join(", ") : null;
}

function whatToType({ part, choices, several }) {
  if (!part) return "Type the student's id.";
  const listed = choices.length > 10 ? "the labels above the bubbles" : choices.join(", ");
  const wanted = choices.length ? `${several ? "any" : "one"} of ${listed}` : "a number";
  return `Type ${wanted}, or empty the box for no marks.`;
}

function showState(crop, fault = "") {
  const state = fault ? "faulty" : isReviewed(crop) ? "reviewed" : crop.doubt ? "waiting" : "";
  const doubt = crop.doubt.replace(/^./, (letter) => letter.toUpperCase());
  crop.row.dataset.state = state;
  crop.row.querySelector(".state").textContent = fault || (isReviewed(crop) ? "Reviewed" : doubt);
  crop.input.setAttribute("aria-invalid", Boolean(fault));
}

function showProgress() {
  const done = waitingCrops.filter(isReviewed).length;
  const changed = crops.filter(isReviewed).length - done;
  const said = waitingCrops.length ? `${done} of ${waitingCrops.length} reviewed` : "Nothing waits";
  byId("progress").textContent = said + (changed ? `, and ${counted(changed, "correction")}` : "");
  byId("save").disabled = !done && !changed;
}

function keepReading(crop) {
  const answer = asAnswer(crop.input.value.trim(), crop.group);
  if (answer === null || (!crop.doubt && answer === crop.text)) delete reviewed[crop.key];
  else reviewed[crop.key] = answer;
  reviewStore.save(reviewed);
  byId("saved").hidden = true;
  showProgress();
  return answer !== null;
}

function goToNextWaiting(after) {
  const later = waitingCrops.slice(waitingCrops.indexOf(after) + 1);
  const next = [...later, ...waitingCrops].find((crop) => !isReviewed(crop));
  (next?.input ?? byId("save")).focus({ preventScroll: true });
  next?.row.scrollIntoView({ block: "center" });
}

function cropRow(crop) {
  const row = byId("crop").content.firstElementChild.cloneNode(true);
  const input = row.querySelector("input");
  Object.assign(crop, { row, input });
  if (crop.jpeg) row.querySelector("img").src = `data:image/jpeg;base64,${crop.jpeg}`;
  row.querySelector(".where").textContent = crop.where;
  input.setAttribute("aria-label", `${crop.group.part || "Id"}: ${crop.where}`);
  input.value = reviewed[crop.key] ?? crop.text;
  const check = () => {
    const isAnswer = keepReading(crop);
    showState(crop, isAnswer ? "" : whatToType(crop.group));
    return isAnswer;
  };
  input.addEventListener("focus", () => input.select());
  input.addEventListener("change", check);
  input.addEventListener("keydown", (event) => {
    // A key that is held down must not accept what nobody has looked at.
    if (event.key !== "Enter" || event.repeat) return;
    event.preventDefault();
    if (!check()) input.select();
    else if (crop.doubt) goToNextWaiting(crop);
    else row.nextElementSibling?.querySelector("input").focus();
  });
  showState(crop);
  return row;
}

const element = (name, properties) => Object.assign(document.createElement(name), properties);

function showGroup(group) {
  const waiting = group.crops.filter((crop) => crop.doubt);
  const accepted = group.crops.filter((crop) => !crop.doubt);
  if (waiting.length) {
    byId("waiting").append(element("h3", { textContent: group.title }), ...waiting.map(cropRow));
  }
  if (!accepted.length) return;
  const [details, tiles] = [element("details"), element("div", { className: "tiles" })];
  details.append(element("summary", { textContent: `${group.title} (${accepted.length})` }), tiles);
  // A large class has tens of thousands, so they are drawn only when asked for.
  details.addEventListener("toggle", () => tiles.append(...accepted.map(cropRow)), { once: true });
  byId("accepted").append(details);
}

function saveReview() {
  const readings = crops.filter(isReviewed).map((crop) => [crop.id, reviewed[crop.key]]);
  const file = { [DATA.mark]: 1, drill: DATA.drill, readings: Object.fromEntries(readings) };
  const blob = new Blob([JSON.stringify(file, null, 1)], { type: "application/json" });
  element("a", { href: URL.createObjectURL(blob), download: DATA.fileName }).click();
  byId("file-name").textContent = DATA.fileName;
  byId("saved").hidden = false;
  scrollTo(0, 0);
}

DATA.groups.forEach(showGroup);
if (!waitingCrops.length) byId("waiting").append(element("p", { textContent: "Nothing waits." }));
byId("save").addEventListener("click", saveReview);
showProgress();
if (waitingCrops.length) goToNextWaiting(null);
