// What both pages need: answer fields, stored work, and wide content on a narrow screen.
// A user's own copy of any script may run beside this one, so its names and theirs must not clash.

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function entryOf(field) {
  return field.querySelector("input[type=text], input:checked")?.value ?? "";
}

const howToWrite = (field, vocabulary) => `Write ${vocabulary.expected[field.dataset.position]}.`;

function setEntry(field, text) {
  for (const input of all("input", field)) {
    if (input.type === "radio") input.checked = input.value === text;
    else input.value = text;
  }
}

// Work kept in the browser. A change to its shape needs a new version in the key, and a reader
// for the old one. The tab's history has a copy, which outlasts a reload where storage is blocked
// or full, or has been emptied.
function openStore(name, onChangeElsewhere) {
  const key = `srm-drill/1/${name}`;
  try {
    // If a file uses or listens to storage before Chromium's main process knows of the page, it
    // silently gets one that is empty and keeps nothing. Reading cookies waits for that process.
    void document.cookie;
    localStorage.getItem(key);
  } catch {
    // Said at once, since a warning that came with the first answer would be scrolled out of view.
    byId("unsaved").hidden = false;
  }
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    // Work that was cleared in another tab must not live on in this one's copy.
    if (history.state?.isStored) history.replaceState(null, "");
    onChangeElsewhere();
  });
  return {
    load() {
      const copy = history.state?.[key] ?? null;
      if (copy && !history.state.isStored) return copy;
      try {
        return JSON.parse(localStorage.getItem(key)) ?? copy;
      } catch {
        return null;
      }
    },
    save(work) {
      let isStored = true;
      try {
        localStorage.setItem(key, JSON.stringify(work));
      } catch {
        isStored = false;
        byId("unsaved").hidden = false;
      }
      try {
        history.replaceState({ [key]: work, isStored }, "");
      } catch {
        // Browsers limit how often a page may do this. The next change makes up for it.
      }
    },
  };
}

// Below this share of its size, a formula is too small to read, and scrolls instead.
const SMALLEST_FORMULA = 0.7;
const wholeTables = new WeakMap();
const fittedWidths = new WeakMap();
const spillsOver = (box) => box.scrollWidth > box.clientWidth;

// The columns shared evenly among `count` tables, each of which starts with the rows' names.
function tableInPieces(table, count) {
  const columns = table.rows[0].cells.length - 1;
  return Array.from({ length: count }, (_, at) => {
    const piece = table.cloneNode(true);
    for (const cell of all("tr > :not(:first-child)", piece).reverse()) {
      if (Math.floor(((cell.cellIndex - 1) * count) / columns) !== at) cell.remove();
    }
    if (at) piece.style.marginTop = "0.75rem";
    return piece;
  });
}

// Stacked pieces are still tables, so a column can be read down, by eye or by a screen reader.
function stackTable(box) {
  if (wholeTables.has(box)) box.replaceChildren(wholeTables.get(box));
  const table = box.querySelector("table");
  // A copy of a control would not work.
  if (!table || !spillsOver(box) || table.querySelector("button, input")) return;
  wholeTables.set(box, table);
  for (let count = 1; count < table.rows[0].cells.length && spillsOver(box); count++) {
    box.replaceChildren(...tableInPieces(table, count));
  }
  // A long word in a heading is broken only as a last resort, and a number never.
  if (spillsOver(box)) for (const heading of all("th", box)) heading.style.overflowWrap = "anywhere";
}

function shrinkFormulas(box) {
  const formulas = all("math", box);
  for (const formula of formulas) formula.style.fontSize = "";
  if (!spillsOver(box)) return;
  const sizes = formulas.map((formula) => parseFloat(getComputedStyle(formula).fontSize));
  for (let percent = 95; percent >= 100 * SMALLEST_FORMULA && spillsOver(box); percent -= 5) {
    formulas.forEach((formula, at) => {
      formula.style.fontSize = `${(sizes[at] * percent) / 100}px`;
    });
  }
}

function fitToWidth(box) {
  if (fittedWidths.get(box) === box.clientWidth) return;
  fittedWidths.set(box, box.clientWidth);
  if (box.matches(".table")) stackTable(box);
  else shrinkFormulas(box);
  // What is still too wide scrolls by itself, so the keyboard must reach it.
  if (spillsOver(box)) box.tabIndex = 0;
  else box.removeAttribute("tabindex");
}

// Fitting changes a box's height, which an observer may not do in its own turn.
const wideBoxes = new ResizeObserver((changes) =>
  requestAnimationFrame(() => {
    for (const { target } of changes) fitToWidth(target);
  }),
);

// Call this whenever tables or formulas have been put on the page.
function watchWideBoxes() {
  wideBoxes.disconnect();
  for (const box of all(".table, .line, p:has(math)")) {
    fitToWidth(box);
    wideBoxes.observe(box);
  }
}
