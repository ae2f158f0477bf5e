"""What the items of a problem's lists are called: its classes, rows, models, lags and so on."""

from collections.abc import Sequence
from string import ascii_uppercase

from srm_drill.bank.content import Story
from srm_drill.bank.problem_type import CLASS, Axis, ProblemType
from srm_drill.core.exact import fraction
from srm_drill.document.figures.reader import number_texts
from srm_drill.document.markup import ROMAN
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.method import Working
from srm_drill.formula.operations.lists import counted_off
from srm_drill.formula.parsing import parse
from srm_drill.formula.values import Value, lengths, whole

_PLAIN_AXIS = Axis()
_SERIES = {"letters": ascii_uppercase, "roman": ROMAN}


def story_value(story: Story | None, name: str) -> Value:
    """A word or a list of the story as it is, and its numbers as fractions."""
    if story and name in story.numbers:
        return _exactly(story.numbers[name])
    if story and name in story.vocabulary:
        return story.vocabulary[name]
    raise FormulaError(f"the story has no word or number {name!r}")


def _exactly(number: Value) -> Value:
    return tuple(map(_exactly, number)) if type(number) is tuple else fraction(repr(number))


class Axes:
    def __init__(
        self,
        kind: ProblemType,
        working: Working,
        story: Story | None,
        classes: Sequence[str],
        class_names: Sequence[str],
    ) -> None:
        self._kind = kind
        self._working = working
        self._story = story
        self._class_names = class_names
        self._labels: dict[str, Sequence[str]] = {CLASS: classes} if classes else {}

    def from_story(self, name: str) -> Value:
        return story_value(self._story, name)

    def _axis(self, name: str) -> Axis:
        return self._kind.axes.get(name, _PLAIN_AXIS)

    def noun(self, axis: str) -> str:
        """What one item is called, which may be a word of the story in braces."""
        noun = self._axis(axis).noun or axis.replace("-", " ")
        return str(self.from_story(noun[1:-1])) if noun[:1] + noun[-1:] == "{}" else noun

    def _size(self, name: str) -> int:
        axis = self._axis(name)
        if axis.size:
            return len(counted_off(whole(self._working.evaluate(parse(axis.size)))))
        for value, shape in self._working.method.shapes.items():
            if name in shape:
                try:
                    return lengths(self._working[value])[shape.index(name)]
                except (FormulaError, IndexError):
                    continue
        if isinstance(axis.names, tuple) and axis.names:
            return len(axis.names)
        raise FormulaError(f"nothing here has a value for each {name}, and that axis has no size")

    def label(self, axis: str, place: int) -> str:
        """Of an axis with no name too."""
        labels = self.labels(axis) if axis else ()
        return labels[place] if place < len(labels) else str(place + 1)

    def labels(self, name: str) -> Sequence[str]:
        """The short form, which a student types and a subscript shows."""
        if name not in self._labels:
            axis, size = self._axis(name), self._size(name)
            if axis.labels == "names":
                self._labels[name] = self._names(name, [str(at + 1) for at in range(size)])
            elif size <= len(series := _SERIES.get(axis.labels, ())):
                self._labels[name] = tuple(series[:size])
            else:
                start = whole(self._working.evaluate(parse(axis.start)))
                self._labels[name] = [str(start + at) for at in range(size)]
        return self._labels[name]

    def is_lettered(self, name: str) -> bool:
        return name == CLASS or self._axis(name).labels == "letters"

    def is_named(self, name: str) -> bool:
        return self._axis(name).labels == "names"

    def own_names(self, name: str) -> Sequence[str]:
        """Those that the story or the type gives, which may be none or too few."""
        if name == CLASS and not self._axis(name).names:
            return self._class_names
        names = self._axis(name).names
        if isinstance(names, str) and names in self._working.method.shapes:
            return number_texts(self._working[names], None)
        if isinstance(names, str):
            return self._story.vocabulary.get(names, ()) if self._story else ()
        return names

    def _names(self, name: str, labels: Sequence[str]) -> list[str]:
        own = self.own_names(name)
        return [
            own[at] if at < len(own) else f"{self.noun(name)} {label}"
            for at, label in enumerate(labels)
        ]

    def names(self, name: str) -> Sequence[str]:
        labels = self.labels(name)
        return labels if self.is_named(name) else self._names(name, labels)

    def titles(self, name: str) -> list[str]:
        """As a student first meets them: "B (fraudulent)"."""
        own = self.own_names(name)
        return [
            f"{label} ({own[at]})" if at < len(own) and own[at] != label else label
            for at, label in enumerate(self.labels(name))
        ]

    def in_a_sentence(self, name: str, place: int) -> str:
        """Such as "class B", "model 2" or "predictor 3 (age)"."""
        if self.is_named(name):
            return self.labels(name)[place]
        title = self.labels(name)[place] if name == CLASS else self.titles(name)[place]
        return f"{self.noun(name)} {title}"
