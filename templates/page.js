// What both pages need: answer fields, stored work, and wide content on a narrow screen.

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
// or full, or comes back empty, as Chromium's now and then does for a file.
function openStore(name, onChangeElsewhere) {
  const key = `srm-drill/1/${name}`;
  addEventListener("storage", (event) => event.key === key && onChangeElsewhere());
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

// A table or formula too wide for the screen scrolls by itself, so the keyboard must reach it.
const wideBoxes = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

function watchWideBoxes() {
  wideBoxes.disconnect();
  for (const box of all(".table, .line, p:has(math)")) wideBoxes.observe(box);
}
