"""The question bank as typed entries, and the part of it that a drill keeps.

A file is read only when a drill needs it. A bank is data: nothing in it is run.
"""

from collections.abc import Collection, Container, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from srm_drill.bank.content import (
    FormulaGroup,
    Lesson,
    MistakeText,
    Statement,
    Story,
    Study,
    Topic,
    are_ample,
)
from srm_drill.bank.files import (
    FORMULAS,
    MISTAKES,
    STATEMENTS,
    STORIES,
    STUDIES,
    TOPICS,
    BankFiles,
    built_in_table,
    lesson_file,
    type_file,
)
from srm_drill.bank.problem_type import QUOTING, Content, ProblemType, each_of
from srm_drill.bank.recipe import Kind, listed_names
from srm_drill.bank.toml_file import convert
from srm_drill.core.errors import DrillError, did_you_mean, listed, suggestion

T = TypeVar("T")
_MOST_LISTED = 8


class Heading(NamedTuple):
    """What is known of a type without reading all its file."""

    title: str
    summary: str
    topics: tuple[str, ...]
    level: int
    core: bool
    stories: str
    poses: str | None


def spelled(name: str) -> str:
    """An id as a person may type it, in its proper spelling."""
    return "-".join(name.lower().replace("_", " ").split())


def spelled_ids(some: str | Iterable[str]) -> list[str]:
    return list(map(spelled, listed_names(some)))


class Bank(BankFiles):
    def __init__(self, own: Path | None = None, without: Container[str] = ()) -> None:
        super().__init__(own, without)
        self._types: dict[str, ProblemType] = {}
        self._entries: dict[object, dict[str, object]] = {}

    def entries(
        self, name: str, shape: type[T], topics: Iterable[str] | None = None
    ) -> dict[str, T]:
        """A file of entries by id. `id = false` leaves out a built-in one."""
        wanted = None if topics is None else frozenset(topics)
        if (name, wanted) not in self._entries:
            place = self.place(name)
            self._entries[name, wanted] = {
                key: convert(entry, shape, place, key)
                for key, entry in self.table(name, wanted).items()
                if entry is not False
            }
        return dict(self._entries[name, wanted])  # type: ignore[arg-type]

    @property
    def topics(self) -> dict[str, Topic]:
        return self.entries(TOPICS, Topic)

    def topic_id(self, typed: str) -> str:
        if spelled(typed) not in self.topics:
            raise DrillError(f"There is no topic {typed!r}.{suggestion(typed, self.topics)}")
        return spelled(typed)

    @cached_property
    def type_ids(self) -> list[str]:
        return self.ids("types")

    @cached_property
    def headings(self) -> dict[str, Heading]:
        """Of every type, by topic and then from easy to hard."""
        places = {topic: at for at, topic in enumerate(self.topics)}
        found = {type_id: self._heading(type_id) for type_id in self.type_ids}

        def place(type_id: str) -> tuple[int, bool, int]:
            heading = found[type_id]
            topic = places.get("".join(heading.topics[:1]), len(places))
            return topic, heading.poses in QUOTING, heading.level

        return {type_id: found[type_id] for type_id in sorted(found, key=place)}

    def types_on(self, topics: Iterable[str], kind: Kind | None = None) -> list[str]:
        wanted = set(topics)
        return [
            type_id
            for type_id, heading in self.headings.items()
            if not wanted.isdisjoint(heading.topics)
            if kind is None or (kind == "concept") == bool(heading.poses)
        ]

    @cached_property
    def lessons(self) -> dict[str, Lesson]:
        """In the order in which to read them."""
        places = {topic: at for at, topic in enumerate(self.topics)}
        files = {lesson_id: lesson_file(lesson_id) for lesson_id in self.ids("lessons")}
        found = [(key, convert(self.table(f), Lesson, self.place(f))) for key, f in files.items()]
        return dict(sorted(found, key=lambda pair: (places.get(pair[1].topic, 0), pair[1].order)))

    def formula_groups(self, topic: str) -> list[FormulaGroup]:
        place = f"question_bank/{topic}/{FORMULAS}"
        groups = built_in_table(FORMULAS, [topic]).items()
        return [convert(group, FormulaGroup, place, key) for key, group in groups]

    def _heading(self, type_id: str) -> Heading:
        name = type_file(type_id)
        if self.own_file(name):
            kind = self.problem_type(type_id)
        else:
            kind = convert(built_in_table(name, head_only=True), ProblemType, self.place(name))
        topics = each_of(kind.topics)
        if kind.poses in QUOTING and self.own_file(STATEMENTS):
            known = self.entries(STATEMENTS, Statement).values()
            quotable = (topic for topic in self.topics if are_ample(known, [topic]))
            topics = tuple(dict.fromkeys((*topics, *quotable)))
        on_exam = any(self.topics[topic].weight for topic in topics if topic in self.topics)
        core = on_exam if kind.core is None else kind.core
        return Heading(kind.title, kind.summary, topics, kind.level, core, kind.stories, kind.poses)

    def problem_type(self, type_id: str) -> ProblemType:
        if type_id not in self._types:
            if type_id not in self.type_ids:
                raise DrillError(f"There is no problem type {type_id!r}.{self._near(type_id)}")
            name = type_file(type_id)
            self._types[type_id] = convert(self.table(name), ProblemType, self.place(name))
        return self._types[type_id]

    def _near(self, typed: str) -> str:
        if spelled(typed) in self.topics:
            return f" It is a topic: use --topic {spelled(typed)}."
        if guess := did_you_mean(typed, self.type_ids):
            return guess
        words = [word for word in spelled(typed).split("-") if len(word) > 2]
        alike = [name for name in self.type_ids if any(word in name for word in words)]
        # A fault in another type's file is not what this message is about.
        with suppress(DrillError):
            alike = alike or self._summarized_by(words)
        own = "" if self.own else " For one of your own, name its bank."
        guess = f" Did you mean {listed(alike[:_MOST_LISTED], 'or')}?" if alike else ""
        return f"{guess} `srm-drill bank list` shows them all.{own}"

    def _summarized_by(self, words: Collection[str]) -> list[str]:
        return [
            name
            for name, heading in self.headings.items()
            if words and all(word in f"{heading.title} {heading.summary}".lower() for word in words)
        ]

    def freeze(
        self,
        type_ids: Iterable[str],
        own_types: Mapping[str, ProblemType] = {},
        quoted_topics: Collection[str] = (),
    ) -> Content:
        """All that problems of these types can use, for a record to keep."""
        types: dict[str, ProblemType] = {}
        waiting = list(dict.fromkeys(type_ids))
        for type_id in waiting:
            kind = types[type_id] = own_types.get(type_id) or self.problem_type(type_id)
            if kind.poses == "working":
                waiting += [other for other in kind.cases if other not in waiting]
        posers = {kind.poses for kind in types.values()}
        telling = [kind for kind in types.values() if kind.poses not in QUOTING]
        topics = {topic for kind in telling for topic in each_of(kind.topics)}
        quotable = self.entries(STATEMENTS, Statement, quoted_topics) if quoted_topics else {}
        statements = {name: item for name, item in quotable.items() if item.topic in quoted_topics}
        told = {kind.stories for kind in types.values()} - {""}
        # An instructor's type may borrow the stories of any topic.
        stories = self.entries(STORIES, Story, None if self.own else topics) if told else {}
        return Content(
            types,
            self._feedback(types),
            {name: story for name, story in stories.items() if not told.isdisjoint(story.suits)},
            statements,
            self.entries(STUDIES, Study, topics) if "study" in posers else {},
            self._subjects(statements.values()),
        )

    def _subjects(self, statements: Iterable[Statement]) -> dict[str, str]:
        subjects = {}
        for topic, lesson in dict.fromkeys((item.topic, item.lesson) for item in statements):
            title = self.topics[topic].title
            in_a_sentence = title[:1].lower() + title[1:] if title[1:].islower() else title
            subjects[topic] = self.topics[topic].subject or in_a_sentence
            if lesson and (subject := self.table(lesson_file(lesson)).get("subject")):
                subjects[lesson] = subject
        return subjects

    def _feedback(self, types: dict[str, ProblemType]) -> dict[str, MistakeText]:
        """Each mistake's text. Of two types that word one id differently, the later renames it."""
        shared = self.entries(MISTAKES, MistakeText)
        texts = {name: shared[name] for name in built_in_table(MISTAKES, ())}
        for type_id, kind in list(types.items()):
            renamed = {}
            for name, entry in kind.mistakes.items():
                own = {key: text for key in ("name", "did", "fix") if (text := getattr(entry, key))}
                if name in shared:
                    text = replace(shared[name], **own)
                else:
                    text = convert(
                        own, MistakeText, self.place(type_file(type_id)), f"mistakes.{name}"
                    )
                if texts.setdefault(name, text) != text:
                    renamed[name] = f"{type_id}-{name}"
                    texts[renamed[name]] = text
            if renamed:
                types[type_id] = _with_mistakes_renamed(kind, renamed)
        return texts


def _with_mistakes_renamed(kind: ProblemType, new: Mapping[str, str]) -> ProblemType:
    def keyed(table: Mapping[str, T]) -> dict[str, T]:
        return {new.get(name, name): entry for name, entry in table.items()}

    def named(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new.get(name, name) for name in names)

    return replace(
        kind,
        mistakes=keyed(kind.mistakes),
        excused=named(kind.excused),
        cases={name: replace(c, excused=named(c.excused)) for name, c in kind.cases.items()},
        forms={
            name: {**form, "mistakes": keyed(form.get("mistakes", {}))}
            for name, form in kind.forms.items()
        },
    )
