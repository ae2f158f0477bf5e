"""Faults in a type's wording: its notation, and placeholders that are unknown or give it away."""

from collections.abc import Iterator

from srm_drill.authoring.faults.formulas import (
    expression_fault,
    hidden_steps,
    value_names,
    words_of,
)
from srm_drill.authoring.faults.texts import LITERAL, WITH_MATHEMATICS, Notation, text_faults
from srm_drill.bank.bank import Bank
from srm_drill.bank.content import Story
from srm_drill.bank.files import STORIES
from srm_drill.bank.placeholders import (
    CLASS_PLACEHOLDERS,
    EACH,
    ITEM_PLACEHOLDERS,
    SUBJECT,
    read_placeholder,
)
from srm_drill.bank.problem_type import QUOTING, ProblemType
from srm_drill.bank.toml_file import Fault, unknown_keys
from srm_drill.core.errors import suggestion
from srm_drill.document import figures
from srm_drill.document.math_markup import MarkupError, parse_math
from srm_drill.formula.errors import FormulaError

_GIVES_AWAY = "students see this text before they answer, and it would give the working away"


class _Placeholders:
    def __init__(
        self, kind: ProblemType, every: list[ProblemType], stories: dict[str, Story]
    ) -> None:
        self.values = value_names(every)
        self.hidden = hidden_steps(kind, every)
        self.words = words_of(every)
        self.stories = stories
        self.of_stories = {name for s in stories.values() for name in (*s.vocabulary, *s.numbers)}
        self.besides = {*CLASS_PLACEHOLDERS} if kind.classes else set()
        if kind.poses in QUOTING:
            self.besides = {SUBJECT, *(name for c in kind.cases.values() for name in c.settings)}
        self.besides |= {axis.names for axis in kind.axes.values() if isinstance(axis.names, str)}

    def notation(
        self, *, solved: bool = False, of_item: bool = False, mathematics: bool = True
    ) -> Notation:
        return Notation(lambda text: self._fault(text, solved, of_item), mathematics)

    def _fault(self, text: str, solved: bool, of_item: bool) -> str | None:
        try:
            reference = read_placeholder(text)
        except FormulaError as error:
            return f"in {{{text[:60]}}}, {error}."
        name = reference.name
        if name in ITEM_PLACEHOLDERS:
            reason = "it belongs in the label or choice of an ask that has a part for each item"
            return None if of_item else f"{{{name}}} cannot stand here: {reason}."
        if not solved and (shown := sorted(reference.names & self.hidden)):
            return f"{{{shown[0]}}} cannot stand here: {_GIVES_AWAY}."
        if reference.formula:
            names = self.values | {EACH} if of_item else self.values
            return expression_fault(reference.formula, names, "figure", self.words)
        if name in self.values or name in self.besides:
            return None
        if name not in self.of_stories:
            usable = sorted({*self.values, *self.of_stories, *self.besides} - {""})
            return f"there is no placeholder {{{name}}}.{suggestion(name, usable)}"
        # The sentence is only left out of a person's own problem, but a drawn one needs it.
        for story_id, story in self.stories.items():
            if not story.plain and name not in story.vocabulary and name not in story.numbers:
                return f"the story {story_id} has no {{{name}}}. Add it there."
        return None


def wording_faults(bank: Bank, kind: ProblemType, every: list[ProblemType]) -> Iterator[Fault]:
    all_stories = bank.entries(STORIES, Story) if kind.stories else {}
    stories = {name: story for name, story in all_stories.items() if kind.stories in story.suits}
    if kind.stories and not stories:
        known = sorted({suit for story in all_stories.values() for suit in story.suits})
        yield from unknown_keys([kind.stories], known, "stories", "kind of story")
        return
    if kind.check and not any(form.checks for form in every):
        yield Fault("check", 'it is shown only with a condition. Add checks = "a == b".')
    known_here = _Placeholders(kind, every, stories)
    for key, text, notation in _texts(kind, known_here):
        has_no_values = kind.poses not in (None, *QUOTING) and not notation.literal
        yield from text_faults(key, text, WITH_MATHEMATICS if has_no_values else notation)
    for field in ("givens", "steps"):
        for name, entry in getattr(kind, field).items():
            try:
                parse_math(entry.symbol or "x")
            except MarkupError as error:
                yield Fault(f"{field}.{name}.symbol", f"{error}.")


def _texts(kind: ProblemType, known: _Placeholders) -> Iterator[tuple[str, str, Notation]]:
    before, after = known.notation(), known.notation(solved=True)
    yield from (("title", kind.title, LITERAL), ("summary", kind.summary, LITERAL))
    yield from (("question", kind.question, before), ("after-table", kind.after_table, before))
    yield from (("method", kind.method, before), ("check", kind.check, after))
    yield from ((f"cases.{name}", case.about, LITERAL) for name, case in kind.cases.items())
    yield from ((f"options.{name}", text, WITH_MATHEMATICS) for name, text in kind.options.items())
    for name, text in kind.columns.items():
        yield f"columns.{name}", text, known.notation(of_item=True)
    for name, given in kind.givens.items():
        yield f"givens.{name}.means", given.means, before
    for name, step in kind.steps.items():
        yield f"steps.{name}.means", step.means, before
        for text in (step.why, step.then, *(way.why for way in step.ways)):
            yield f"steps.{name}", text, after
        yield f"steps.{name}.each", step.each, known.notation(solved=True, of_item=True)
    for name, ask in kind.asks.items():
        yield f"asks.{name}.prompt", ask.prompt, known.notation(of_item=ask.choice_only)
        yield f"asks.{name}.label", ask.label, known.notation(of_item=True, mathematics=False)
        yield f"asks.{name}.choice", ask.choice, known.notation(of_item=True)
        yield f"asks.{name}.meaning", ask.meaning, known.notation(solved=True, of_item=True)
    for name, mistake in kind.mistakes.items():
        yield f"mistakes.{name}.name", mistake.name, LITERAL
        yield from (
            (f"mistakes.{name}.{f}", getattr(mistake, f), WITH_MATHEMATICS) for f in ("did", "fix")
        )
    for count, rule in enumerate(kind.refuse, start=1):
        yield f"refuse {count}.say", rule.say, known.notation(solved=True, mathematics=False)
    for name, spec in kind.figures.items():
        for key, text in figures.texts(spec):
            is_later = figures.is_solution_only(spec, key)
            yield f"figures.{name}.{key}", text, known.notation(solved=is_later, mathematics=False)
