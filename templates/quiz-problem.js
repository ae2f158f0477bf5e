// One version of a problem on screen: tries, feedback, hints and working.

const marksText = (marks) => String(Number(marks.toFixed(2)));
const fromTemplate = (id) => byId(id).content.cloneNode(true);

// An element holding text or other elements. Only the drill's own rendered HTML is set as HTML.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function mistakeNote(tag, id, aside = "") {
  const note = element(tag, "", element("strong", "", `${DATA.mistakes[id].name}${aside}.`), " ");
  note.insertAdjacentHTML("beforeend", DATA.mistakes[id].html);
  return note;
}

function verdictText(answer) {
  if (isRight(answer)) return answer.tries.length > 1 ? "Right on the second try." : "Right.";
  if (answer.shown) return "Shown.";
  return isSettled(answer) ? "Not right." : "Not right yet. You have one more try.";
}

// The parts that share a prompt. Their working gives all their keys, and one key may give away
// another, so neither appears until every part of the group is settled.
class GroupView {
  constructor(form, index, problemView) {
    Object.assign(this, { form, index, problemView });
    this.fields = all(".field", form);
    this.help = problemView.version.groups[index];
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
      problemView.progress.save();
    };
    for (const field of this.fields) setEntry(field, this.answer(field).typed);
  }

  find(selector) {
    return this.form.querySelector(selector);
  }

  answer(field) {
    return this.problemView.attempt.answers[field.dataset.position];
  }

  part(field) {
    return this.problemView.version.parts[field.dataset.position];
  }

  openFields() {
    return this.fields.filter((field) => !isSettled(this.answer(field)));
  }

  focus(field = this.openFields()[0]) {
    const input = field.querySelector("input:enabled");
    input.focus();
    input.select();
  }

  // Marks the entry and returns "", or says why it uses up no try.
  tryEntry(field) {
    const [answer, part] = [this.answer(field), this.part(field)];
    const { vocabulary } = this.problemView.version;
    const tried = lookUp(entryOf(field), part, vocabulary);
    if (tried.verdict === "unreadable") {
      return `This cannot be read, so no try is used. ${howToWrite(field, vocabulary)}`;
    }
    const isRepeat = answer.tries.some((earlier) => `${earlier.codes}` === `${tried.codes}`);
    if (tried.verdict !== "blank" && !isRepeat) {
      answer.typed = entryOf(field);
      answer.tries.push({ ...tried, typed: answer.typed });
    }
    return "";
  }

  check() {
    const open = this.openFields();
    if (!open.length) return;
    const filled = open.filter((field) => tidy(entryOf(field)));
    const remarks = new Map(filled.map((field) => [field, this.tryEntry(field)]));
    if (!filled.length) remarks.set(open[0], "Give an answer first, or ask for a hint.");
    this.problemView.changed(remarks);
    this.report([...remarks.keys()]);
  }

  giveAway() {
    const open = this.openFields();
    for (const field of open) this.answer(field).shown = true;
    this.problemView.changed();
    this.report(open);
  }

  giveHint() {
    this.problemView.attempt.hints.push(this.index);
    this.problemView.changed();
    this.find(".hint").focus();
  }

  // Reads the verdicts out, and puts the cursor where the student goes next.
  report(fields) {
    const said = fields.map((f) => `${f.dataset.part}: ${f.querySelector(".note").innerText}`);
    byId("announcer").replaceChildren(element("p", "", said.join(" ")));
    const open = this.openFields();
    if (open.length) this.focus(open.find((field) => fields.includes(field)));
    else if (this.find("details").open) this.find("summary").focus();
    else this.problemView.focusNext();
  }

  paint(isLocked, remarks) {
    const isDone = !this.openFields().length;
    const hasHint = this.problemView.attempt.hints.includes(this.index);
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

  paintField(field, groupIsDone, remark) {
    const answer = this.answer(field);
    const last = answer.tries.at(-1);
    const settled = isSettled(answer);
    const state = isRight(answer) ? "right" : answer.shown ? "shown" : last ? "wrong" : "";
    field.dataset.state = remark ? "unreadable" : state;
    const notes = [];
    if (remark) notes.push(element("p", "verdict", remark));
    else if (state) {
      const verdict = element("p", "verdict", element("strong", "", verdictText(answer)));
      const { key } = this.part(field);
      if (settled && !isRight(answer)) {
        verdict.append(groupIsDone ? ` The answer is ${key}.` : " Finish the other parts to see why.");
      }
      notes.push(verdict, ...(last?.mistakes ?? []).map((id) => mistakeNote("p", id)));
    }
    field.querySelector(".note").replaceChildren(...notes);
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

class ProblemView {
  constructor(root, progress, at, version, onChange) {
    Object.assign(this, { root, progress, at, version, onChange });
    this.problem = DATA.problems[at];
    this.attempt = progress.attempt(at);
    const { number, title, marks, versions } = this.problem;
    const place = `Problem ${number} of ${DATA.problems.length}`;
    root.replaceChildren(fromTemplate("problem-view"));
    this.find("[data-place]").textContent =
      versions > 1 ? `${place} · version ${progress.version(at) + 1} of ${versions}` : place;
    this.find("h2").textContent = title;
    this.find("[data-marks]").textContent = counted(Number(marksText(marks)), "mark");
    this.find("[data-body]").innerHTML = version.html;
    this.groups = all(".group", root).map((form, index) => new GroupView(form, index, this));
    this.paint(new Map());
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
    if (isFinished(this.attempt)) this.attempt.order ??= this.progress.standing(this.at).finished;
    this.paint(remarks);
    this.onChange();
    this.progress.save();
  }

  paint(remarks) {
    const current = this.currentGroup();
    for (const group of this.groups) group.paint(group.index > current?.index, remarks);
    const hasAnother = this.progress.nextVersion(this.at) !== null;
    this.find("[data-another]").hidden = !hasAnother;
    if (!current) this.paintOutcome(hasAnother);
    watchWideBoxes();
  }

  paintOutcome(hasAnother) {
    const { answers } = this.attempt;
    const isFull = answers.every((answer) => creditOf(answer) === 1);
    const earned = marksText(earnedBy(this.attempt, this.problem));
    const advice = hasAnother
      ? "Read the solution, then try another like this to raise your score."
      : "Read the solution. This quiz has no more versions of the problem.";
    this.find("[data-result]").replaceChildren(
      element("strong", "", `${earned} of ${this.find("[data-marks]").textContent}.`),
      isFull ? " Right first time." : ` ${advice}`,
    );
    this.find("[data-solution]").innerHTML = this.version.solution;
    this.find(".outcome details").open = !this.groups[0].help.working && !answers.every(isRight);
    this.find(".outcome").hidden = false;
    this.find(isFull || !hasAnother ? "[data-next]" : "[data-another]").classList.add("primary");
  }
}
