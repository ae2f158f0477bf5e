"""The instructor's own page on a term: who needs help, the class by topic, and each trend."""

from html import escape
from statistics import fmean
from typing import NamedTuple

from srm_drill.core.errors import counted, listed
from srm_drill.core.exact import marks_number
from srm_drill.export.report_parts import bar, percent, table, tiles, with_note
from srm_drill.grading import term as rules
from srm_drill.grading.term import Standing, Term, Trend
from srm_drill.record.sections import section_heading
from srm_drill.render.layout import Layout

_SKILLS_NAMED, _MISTAKES_NAMED = 4, 2
_TYPES_TO_REVIEW = 4


class _Column(NamedTuple):
    """One drill in a student's little chart."""

    drill: str
    text: str
    share: float | None


class _Student(NamedTuple):
    name: str
    id: str
    section: str
    overall: str
    trend: Trend | None
    columns: list[_Column]


class _Help(NamedTuple):
    student: _Student
    reasons: str
    # A topic with its percent, and what to work on in it.
    work: list[tuple[str, str]]
    mistakes: str


def term_page(term: Term) -> bytes:
    page = Layout({}).render(
        "term.html.j2",
        span=" to ".join(dict.fromkeys(term.drills[at].label for at in (0, -1))),
        tiles=_tiles(term),
        attention=term.attention,
        helped=[_help(term, one) for one in term.needing_help],
        topics=_topics(term),
        review=_review(term),
        drills=_drills(term),
        sections=_sections(term),
        groups={
            _section_name(term, name): [_student(term, one) for one in group]
            for name, group in term.by_section.items()
        },
        low=percent(rules.LOW),
        weak=percent(rules.WEAK_TOPIC),
        secure=percent(rules.STILL_SECURE),
        change=round(100 * rules.NOTABLE_CHANGE),
        in_a_row=rules.MISSED_IN_A_ROW,
    )
    return page.encode()


def _section_name(term: Term, name: str) -> str:
    return section_heading(name) if term.sections else ""


def _mean_share(students: list[Standing]) -> float | None:
    shares = [one.share for one in students if one.share is not None]
    return fmean(shares) if shares else None


def _tiles(term: Term) -> str:
    return tiles(
        [
            ("Students", f"{len(term.students):,}", ""),
            ("Drills", f"{len(term.drills):,}", ""),
            ("Class mean", percent(_mean_share(term.students) or 0), ""),
            ("Need help", f"{len(term.needing_help):,}", ""),
        ]
    )


def _student(term: Term, one: Standing) -> _Student:
    columns = []
    for at, drill in enumerate(term.drills):
        if score := one.handed_in.get(at):
            text = f"{100 * score.share:.0f}{'*' * bool(score.waiting)}"
            columns.append(_Column(drill.label, text, score.share))
        else:
            columns.append(_Column(drill.label, "abs" if at in one.scores else "–", None))
    student = one.student
    return _Student(
        one.name,
        (student.id or student.email or "") if student.name else "",
        _section_name(term, term.sections.of(student)),
        "–" if one.share is None else percent(one.share) + "*" * bool(one.waiting),
        term.trend(one),
        columns,
    )


def _help(term: Term, one: Standing) -> _Help:
    by_topic: dict[str, list[str]] = {topic: [] for topic in one.weak_topics}
    for skill in one.weak_skills[:_SKILLS_NAMED]:
        by_topic.setdefault(skill.topic, []).append(skill.title)
    work = [
        (f"{term.topic_title(topic)} ({percent(one.topics[topic].share)})", "; ".join(titles))
        for topic, titles in sorted(by_topic.items(), key=lambda pair: one.topics[pair[0]].share)
    ]
    mistakes = "; ".join(
        f"{name} ({times} times)" for name, times in one.repeated_mistakes[:_MISTAKES_NAMED]
    )
    reasons = " ".join(_reason(term, one, need) for need in term.needs(one))
    if one.student.label and len(term.drills) - 1 not in one.scores:
        reasons += f" Had no sheet for {term.drills[-1].label}."
    return _Help(_student(term, one), reasons, work, mistakes)


def _reason(term: Term, one: Standing, need: rules.Need) -> str:
    match need:
        case "low":
            return f"Under {percent(rules.LOW)} overall."
        case "absent" if not one.handed_in:
            return "Has handed in nothing."
        case "absent":
            return f"Absent from {one.absences} of {counted(len(one.scores), 'drill')}."
        case "falling":
            return f"Falling, to {percent([*one.settled_shares.values()][-1])}."
    return f"Weak in {listed([term.topic_title(topic) for topic in one.weak_topics])}."


def _topics(term: Term) -> list[dict[str, str]]:
    """Each topic's line, and the table of its skills. The weakest is first, in both."""
    skills = sorted(term.skills.items(), key=lambda pair: pair[1].share)
    found = []
    for topic, earned in sorted(term.topics.items(), key=lambda pair: pair[1].share):
        title = term.topic_title(topic)
        rows = [
            (escape(skill.title), f"{one.problems:,}", bar(one.share, percent(one.share)))
            for skill, one in skills
            if skill.topic == topic
        ]
        found.append(
            {
                "title": title,
                "note": f"{counted(term.low_on(topic), 'student')} under {percent(rules.LOW)}",
                "bar": bar(earned.share, percent(earned.share)),
                "table": table(escape(title), ("Problem", "Attempts", "Marks earned"), {"": rows}),
            }
        )
    return found


def _review(term: Term) -> list[str]:
    weak = [(one.share, s.type) for s, one in term.skills.items() if one.share < rules.STILL_SECURE]
    types = list(dict.fromkeys(type_id for _, type_id in sorted(weak) if type_id))
    return types[:_TYPES_TO_REVIEW]


def _drills(term: Term) -> str:
    rows = [
        (
            with_note(escape(drill.label), f"out of {marks_number(drill.possible)}"),
            f"{len(term.shares(at, term.students)):,}",
            f"{term.absent_from(at):,}",
            bar(term.means[at], percent(term.means[at])),
        )
        for at, drill in enumerate(term.drills)
    ]
    return table("The class by drill", ("Drill", "Marked", "Absent", "Mean"), {"": rows})


def _sections(term: Term) -> str:
    rows = [
        (
            escape(_section_name(term, name)),
            f"{len(group):,}",
            f"{sum(bool(term.needs(one)) for one in group):,}",
            "–" if (mean := _mean_share(group)) is None else bar(mean, percent(mean)),
        )
        for name, group in term.by_section.items()
    ]
    headings = "Section", "Students", "Need help", "Mean"
    return table("The class by section", headings, {"": rows}) if term.sections else ""
