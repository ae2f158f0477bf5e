"""The head of a progress report: an estimated score, and how each topic stands."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from srm_drill.practice.estimate import LEVEL, estimate, evidence
from srm_drill.practice.history import Outcome
from srm_drill.practice.skills import Syllabus

EXAM_QUESTIONS = 35
# With less than this, a figure would mostly repeat the model's assumptions.
FEWEST_PROBLEMS, FEWEST_ON_A_TOPIC, _LEAST_OF_THE_EXAM = 20, 3, 0.5


class Score(Struct, frozen=True):
    """What the student would average on mock exams today, and an interval at `level`."""

    score: int
    low: int
    high: int
    out_of: int
    level: float
    # How many problems it rests on.
    problems: int


class TopicProgress(Struct, frozen=True):
    topic: str
    title: str
    # Its share of the exam.
    weight: float
    problems: int
    # The share of its exam questions that the student would get right, and an interval.
    expected: float | None = None
    low: float | None = None
    high: float | None = None


def percent_text(weight: float) -> str:
    return f"{weight * 100:g}%"


def readiness(
    latest: Sequence[Outcome], counts: Mapping[str, int], syllabus: Syllabus
) -> tuple[Score | None, list[TopicProgress]]:
    """`counts` is of problems by topic. There is no score while the evidence is too thin."""
    seen, weights = evidence(latest, syllabus), syllabus.exam_shares
    known = [t for t, n in Counter(o.topic for o in seen).items() if n >= FEWEST_ON_A_TOPIC]
    found = estimate(seen, syllabus) if known else None
    topics = [
        TopicProgress(
            topic,
            syllabus.topic_title(topic),
            round(weights.get(topic, 0.0), 3),
            counts.get(topic, 0),
            *(
                round(share, 2)
                for share in (found.topics[topic] if found and topic in known else ())
            ),
        )
        for topic in syllabus.on_topic
        if topic in weights or topic in counts
    ]
    covered = sum(weights[topic] for topic in known)
    if not found or len(seen) < FEWEST_PROBLEMS or covered < _LEAST_OF_THE_EXAM:
        return None, topics
    mean, low, high = (round(share * EXAM_QUESTIONS) for share in found.whole)
    return Score(mean, low, high, EXAM_QUESTIONS, LEVEL, len(seen)), topics
