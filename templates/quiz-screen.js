// What every screen of a quiz is made with.

const MOST_MISTAKES_LISTED = 5;

const fromTemplate = (id) => byId(id).content.cloneNode(true);
const announce = (text) => byId("announcer").replaceChildren(element("p", "", text));

// An element holding text or other elements. Only the drill's own rendered HTML is set as HTML.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), className ? { className } : {});
  made.append(...children.filter((child) => child || child === 0));
  return made;
}

function button(className, onclick, ...children) {
  return Object.assign(element("button", className, ...children), { type: "button", onclick });
}

function mistakeNote(tag, id, aside = "") {
  if (!Object.hasOwn(DATA.mistakes, id)) return "";
  const note = element(tag, "", element("strong", "", `${DATA.mistakes[id].name}${aside}.`), " ");
  note.insertAdjacentHTML("beforeend", DATA.mistakes[id].html);
  return note;
}

const mistakeItems = (mistakes) =>
  mistakes.slice(0, MOST_MISTAKES_LISTED).map(([id, count]) => mistakeNote("li", id, ` (${counted(count, "part")})`));

// Each screen has an address such as #/3, so that Back and a reload keep to the quiz.
// `show` is called with the address's parts. Returns a function that goes to an address.
function followAddresses(show) {
  let shown = location.hash;
  const arrive = () => {
    shown = location.hash;
    return show(addressParts());
  };
  addEventListener("hashchange", () => location.hash !== shown && arrive());
  return (address, { inPlace = false } = {}) => {
    if (inPlace) location.replace(`#/${address}`);
    else location.hash = `#/${address}`;
    return arrive();
  };
}

const addressParts = () => location.hash.split("/").slice(1).map(unescaped);

function unescaped(text) {
  return new URLSearchParams(`text=${text}`).get("text");
}

// The keys A to E pick an option.
addEventListener("keydown", (event) => {
  const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.target.closest?.("input[type=text], dialog");
  const option = !isTaken && all(".option input:enabled").find(({ value }) => value === event.key.toUpperCase());
  if (!option) return;
  event.preventDefault();
  option.focus();
  option.click();
});
