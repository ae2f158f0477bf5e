// One version of a problem on screen: tries, feedback, hints and working.

// As in the terminal: more than this many is no diagnosis.
const MOST_MISTAKES_NAMED = 3;

function verdictText(answer) {
  if (isRight(answer)) return answer.tries.length > 1 ? "Right on the second try." : "Right.";
  if (answer.shown && !answer.tries.length) return "Shown.";
  return isSettled(answer) ? "Not right." : "Not right yet. You have one more try.";
}

// Buttons that write an answer in words, for a screen with no keyboard.
function wordButtons(field, part) {
  const input = field.querySelector("input");
  const none = part.offered.at(-1);
  const picked = () => input.value.split(", ").filter((word) => part.offered.includes(word));
  const paint = () => {
    for (const one of buttons) one.setAttribute("aria-pressed", picked().includes(one.textContent));
  };
  const toggled = (word) =>
    part.offered.filter((other) => other !== none && picked().includes(other) !== (other === word));
  const press = (word) => {
    input.value = part.kind === "set" && word !== none ? toggled(word).join(", ") : word;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  // The keyboard types in the box, and so passes them by.
  const buttons = part.offered.map((word) => Object.assign(button("", () => press(word), word), { tabIndex: -1 }));
  input.addEventListener("input", paint);
  paint();
  return element("div", "words", ...buttons);
}

// The parts that share a prompt. Their working gives all their keys, and one key may give away
// another, so neither appears until every part of the group is settled.
class GroupView {
  constructor(form, index, problemView) {
    const { version, attempt } = problemView;
    Object.assign(this, { form, index, problemView, version, attempt });
    this.fields = all(".field", form);
    this.help = version.groups[index];
    form.append(fromTemplate("group-help"));
    this.find("[data-hint]").innerHTML = this.help.hint;
    this.find("[data-ask-hint]").hidden = !this.help.hint;
    this.find("[data-ask-hint]").onclick = () => this.giveHint();
    this.find("[data-show]").onclick = () => this.giveAway();
    form.onsubmit = (event) => {
      event.preventDefault();
      this.check();
    };
    form.oninput = ({ target }) => {
      const field = target.closest(".field");
      this.answer(field).typed = entryOf(field);
      problemView.onType();
    };
    for (const field of this.fields) {
      setEntry(field, this.answer(field).typed);
      if (this.part(field).offered) field.querySelector(".note").before(wordButtons(field, this.part(field)));
    }
  }

  find(selector) {
    return this.form.querySelector(selector);
  }

  answer(field) {
    return this.attempt.answers[field.dataset.position];
  }

  part(field) {
    return this.version.parts[field.dataset.position];
  }

  openFields() {
    return this.fields.filter((field) => !isSettled(this.answer(field)));
  }

  focus(field = this.openFields()[0]) {
    const input = field.querySelector("input:enabled");
    input.focus();
    input.select();
    // On a phone, the reason for a wrong answer would start below the screen's edge.
    field.querySelector(".note:not(:empty)")?.scrollIntoView({ block: "nearest" });
  }

  // The verdict on each open part that has an entry, all taken together.
  marked() {
    const open = this.openFields();
    for (const field of open) this.answer(field).typed = entryOf(field);
    const sheet = sheetFor(this.version, this.attempt, Number(this.fields[0].dataset.position));
    return open
      .map((field) => [field, { ...markEntry(this.version, Number(field.dataset.position), sheet), typed: entryOf(field) }])
      .filter(([, tried]) => tried.verdict !== "blank");
  }

  // Counts the try and returns "", or says why it uses up none.
  count(field, tried) {
    const { tries } = this.answer(field);
    if (tried.verdict === "unreadable") {
      return `This cannot be read, so no try is used. ${howToWrite(field, this.version.vocabulary)}`;
    }
    if (tried.verdict !== "right" && tries.some((earlier) => `${earlier.codes}` === `${tried.codes}`)) {
      return "You have tried that, and still have one more try. Give another answer, or press Show me.";
    }
    tries.push(tried);
    return "";
  }

  check() {
    const [first] = this.openFields();
    if (!first) return;
    const remarks = new Map(this.marked().map(([field, tried]) => [field, this.count(field, tried)]));
    if (!remarks.size) remarks.set(first, "Give an answer first, or ask for a hint.");
    this.problemView.changed(remarks);
    this.report([...remarks.keys()]);
  }

  // What was typed is marked first, so that a right answer is not thrown away.
  giveAway() {
    const open = this.openFields();
    for (const [field, tried] of this.marked()) this.count(field, tried);
    for (const field of this.openFields()) this.answer(field).shown = true;
    this.problemView.changed();
    this.report(open);
  }

  giveHint() {
    this.attempt.hints.push(this.index);
    this.problemView.changed();
    this.find(".hint").focus();
  }

  // Reads the verdicts out, and puts the cursor where the student goes next.
  report(fields) {
    announce(fields.map((field) => `${field.dataset.part}: ${field.querySelector(".note").innerText}`).join(" "));
    const open = this.openFields();
    if (open.length) this.focus(open.find((field) => fields.includes(field)));
    else if (this.find("details").open) this.find("summary").focus();
    else this.problemView.focusNext();
  }

  paint(isLocked, remarks) {
    const isDone = !this.openFields().length;
    const hasHint = this.attempt.hints.includes(this.index);
    this.form.classList.toggle("locked", isLocked);
    this.find(".actions").hidden = isLocked || isDone;
    this.find(".hint").hidden = isDone || !hasHint;
    this.find("[data-ask-hint]").disabled = hasHint;
    for (const field of this.fields) this.paintField(field, isDone, remarks.get(field));
    const working = this.find("details");
    if (isDone && working.hidden && this.help.working) {
      this.find("[data-working]").innerHTML = this.help.working;
      working.hidden = false;
      working.open = !this.fields.every((field) => isRight(this.answer(field)));
    }
  }

  notes(field, groupIsDone, remark) {
    const answer = this.answer(field);
    const last = answer.tries.at(-1);
    const isOfLastTry = !remark || last?.typed === answer.typed;
    const mistakes = (isOfLastTry ? (last?.mistakes ?? []) : []).slice(0, MOST_MISTAKES_NAMED);
    const verdict = element("p", "verdict", remark || element("strong", "", verdictText(answer)));
    if (isSettled(answer) && !isRight(answer)) {
      const { key } = keyFor(this.version, this.attempt, Number(field.dataset.position));
      verdict.append(groupIsDone ? ` The answer is ${key}.` : " Finish the other parts to see why.");
    }
    return [verdict, ...mistakes.map((id) => mistakeNote("p", id))];
  }

  paintField(field, groupIsDone, remark) {
    const answer = this.answer(field);
    const settled = isSettled(answer);
    const state = isRight(answer) ? "right" : answer.tries.length ? "wrong" : answer.shown ? "shown" : "";
    field.dataset.state = remark ? "unreadable" : state;
    field.querySelector(".note").replaceChildren(...(field.dataset.state ? this.notes(field, groupIsDone, remark) : []));
    if (settled) field.querySelector(".words")?.remove();
    for (const input of all("input", field)) {
      if (input.type === "text") {
        input.readOnly = settled;
        input.setAttribute("aria-invalid", !settled && Boolean(field.dataset.state));
        continue;
      }
      const wasPicked = answer.tries.some((tried) => tried.typed === input.value);
      const isKey = settled && input.value === this.part(field).key;
      input.disabled = settled || wasPicked;
      input.closest(".option").dataset.state = isKey ? "right" : wasPicked ? "wrong" : "";
    }
  }
}

// `onType` is called at each keystroke, and `onChange` when an answer is marked or help is taken.
class ProblemView {
  constructor(root, version, attempt, { onType, onChange }) {
    Object.assign(this, { root, version, attempt, onType, onChange });
    root.replaceChildren(fromTemplate("problem-view"));
    this.find("[data-body]").innerHTML = version.html;
    this.groups = all(".group", root).map((form, index) => new GroupView(form, index, this));
    // A verdict moves the buttons, so the second click of a double click would land on another.
    for (const box of root.children) {
      box.addEventListener("click", ProblemView.dropSecondClick, { capture: true });
    }
    this.paint(new Map());
  }

  static dropSecondClick(event) {
    if (event.detail < 2 || !event.target.closest(".actions button, summary")) return;
    event.preventDefault();
    event.stopPropagation();
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  // Each group is corrected before the next opens, so no mistake is carried forward.
  currentGroup() {
    return this.groups.find((group) => group.openFields().length);
  }

  focusNext() {
    (this.currentGroup() ?? this.find(".outcome")).focus();
  }

  changed(remarks = new Map()) {
    this.paint(remarks);
    this.onChange();
  }

  paint(remarks) {
    const current = this.currentGroup();
    for (const group of this.groups) group.paint(group.index > current?.index, remarks);
    if (!current) {
      this.find("[data-solution]").innerHTML = this.version.solution;
      this.find(".outcome details").open = !this.version.groups[0].working && !this.attempt.answers.every(isRight);
      this.find(".outcome").hidden = false;
    }
    watchWideBoxes();
  }
}
