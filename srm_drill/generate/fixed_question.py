"""A question that an instructor wrote out in a recipe, answered by a number or an option."""

from msgspec.structs import replace

from srm_drill.answers.numerals import read_number, tidy
from srm_drill.bank.problem_type import Ask, ProblemType, Step
from srm_drill.bank.recipe import Request
from srm_drill.core import limits
from srm_drill.core.errors import DrillError
from srm_drill.document.markup import paragraphs_in, placeholders
from srm_drill.document.math_markup import MarkupError
from srm_drill.generate.dealing import with_key
from srm_drill.generate.own_numbers import OWN_CASE, two_readings
from srm_drill.record.drill import CHOICE, OPTION_LETTERS, Drill, Option, Problem, Slot, parts_for

_ANSWER = "answer"
_OF_A_TYPE = ("type", "case", "classes", "ranges", "given", "statements", "kind", "every")
_OF_A_QUESTION = ("answer", "options", "solution", "title")


def _given_keys(request: Request, names: tuple[str, ...]) -> list[str]:
    return [name for name in names if getattr(request, name) != getattr(Request(), name)]


def require_no_fixed_question(request: Request) -> None:
    if keys := _given_keys(request, _OF_A_QUESTION):
        raise DrillError(f"`{keys[0]}` goes with a `question` of your own.")


def fixed_type(request: Request) -> ProblemType:
    if keys := _given_keys(request, _OF_A_TYPE):
        raise DrillError(f"A `question` of your own cannot go with `{keys[0]}`.")
    if request.answer is None:
        raise DrillError("A `question` of your own needs an `answer`.")
    for text in (request.question, request.solution, *map(str, request.options)):
        _require_plain(text)
    kind = ProblemType(
        title=" ".join(request.title.split()) or "Instructor's question",
        summary="A question of the instructor's own",
        question=request.question,
        method=request.solution or "Your instructor gave no worked solution for this question.",
        topics=request.topic,
    )
    if request.options:
        return replace(kind, poses="fixed", asks={CHOICE: Ask("Choose one option.", "Choice")})
    readings = read_number(str(request.answer))
    if readings[1:]:
        raise DrillError(f"The answer {two_readings(str(request.answer), readings)}")
    if not readings or max(map(len, str(readings[0]).split("/"))) > limits.GIVEN_DIGITS:
        raise DrillError(
            f"The answer {request.answer!r:.60} is not one number. Write it as 3, 0.25 or 1/4, or "
            "give `options` too."
        )
    steps = {_ANSWER: Step(str(readings[0]))}
    return replace(kind, steps=steps, asks={_ANSWER: Ask("Give your answer.", "Value")})


def _require_plain(text: str) -> None:
    try:
        if found := [name for part in paragraphs_in(text) for name in placeholders(part)]:
            raise MarkupError(f"to print {{{found[0]}}}, double its braces")
    except MarkupError as error:
        raise DrillError(f"In {text[:40]!r}, {error}.") from error


def fixed_slot(drill: Drill, slot: Slot, request: Request) -> Slot:
    problem = Problem(slot.type, (), OWN_CASE)
    if not request.options:
        slot = replace(slot, style="written", parts=parts_for(slot.number, [(_ANSWER, ())]))
        return replace(slot, fixed=with_key(drill, slot, replace(problem, traps=({},))))
    texts = [" ".join(str(option).split()) for option in request.options]
    if not 2 <= len(texts) == len(set(map(tidy, texts)) - {""}) <= len(OPTION_LETTERS):
        raise DrillError(f"Give 2 to {len(OPTION_LETTERS)} options, all different.")
    letters, answer = OPTION_LETTERS[: len(texts)], tidy(str(request.answer))
    by_letter = [letter for letter in letters if letter.lower() == answer.strip("()")]
    by_text = [letter for letter, text in zip(letters, texts, strict=True) if tidy(text) == answer]
    if len(key := tuple({*by_letter, *by_text})) != 1:
        raise DrillError(
            f"The answer {request.answer!r:.60} must name one option, by its letter from A to "
            f"{letters[-1]} or by its text."
        )
    return replace(slot, fixed=replace(problem, key=(key,), options=tuple(map(Option, texts))))
