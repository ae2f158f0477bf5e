"""What the quiz and the HTML worksheet share: a problem's layout and the tables to read entries."""

from typing import Any

from markupsafe import Markup

from srm_drill.answers import numerals, words
from srm_drill.answers.codes import TIE
from srm_drill.answers.entries import takes_roots
from srm_drill.answers.marking import expected_form
from srm_drill.compose.question import Question
from srm_drill.core import limits
from srm_drill.core.exact import UNITS_IN_ONE
from srm_drill.record.drill import Drill
from srm_drill.record.exercise import Exercise
from srm_drill.render.html import Html
from srm_drill.render.layout import Layout

HTML = Html()
# For templates/reading.js.
GRAMMAR = {
    "rewritesBefore": numerals.REWRITES_BEFORE,
    "rewritesAfter": numerals.REWRITES_AFTER,
    "rewritesNumber": numerals.REWRITES_NUMBER,
    "term": numerals.TERM,
    "root": numerals.ROOT,
    "rootPlaces": numerals.ROOT_PLACES,
    "numerals": numerals.NUMERALS,
    "repeating": numerals.REPEATING,
    "separators": words.SEPARATORS,
    "fillers": words.FILLERS,
    "tiePhrases": words.TIE_PHRASES,
    "tieCode": TIE,
    "unitsInOne": UNITS_IN_ONE,
    "mostCharacters": limits.ANSWER_CHARACTERS,
    "mostExponent": limits.ANSWER_EXPONENT,
}


def web_layout(drill: Drill) -> Layout:
    return Layout(
        drill.templates,
        blocks=lambda blocks: Markup(HTML.blocks(blocks)),
        inline=lambda phrase: Markup(HTML.inline(phrase)),
    )


def problem_html(layout: Layout, question: Question) -> Markup:
    """The statement and the answer fields. The template is given no answers."""
    return Markup(layout.render("problem.html.j2", question=question))


def vocabulary_data(exercise: Exercise) -> dict[str, Any]:
    """The words that an entry may use, and how to write each part's. None depends on the key."""
    positions = range(len(exercise.slot.parts))
    return {
        "parts": [
            None if exercise.kind(at) == "number" else _words(exercise, at) for at in positions
        ],
        "roots": not exercise.problem.options and takes_roots(exercise),
        "expected": [expected_form(exercise, at) for at in positions],
    }


def _words(exercise: Exercise, position: int) -> dict[str, Any]:
    known = words.vocabulary(exercise, position)
    return {
        "asPrinted": list(exercise.labels(position)),
        # Pairs, since a class may be named "__proto__", which is no ordinary key in JavaScript.
        "labels": [(phrase, str(code)) for phrase, code in known.labels.items()],
        "names": [(phrase, str(code)) for phrase, code in known.names.items()],
        "allowsTie": known.allows_tie,
        "allowsSeveral": known.allows_several,
    }
