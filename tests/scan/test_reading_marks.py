"""What is taken as it is, and what waits."""

import paper
import pytest
from exam import CHOICES, NUMBERS, parts
from graded_class import VOTE

import srm_drill
from srm_drill.scan import doubts
from srm_drill.scan.taking import doubt_about


def test_marks_of_any_shape_and_pencil_are_read_from_scans_and_photos(exam):
    made = exam("--sheets", 4, *CHOICES)
    meant = {}
    for at, shape in enumerate(paper.SHAPES):
        page = made.page(at, shape=shape, ink=(0.4, 0.9)[at % 2])
        meant[page.sheet] = page.key | {"1a": page.wrong("1a"), "2a": ""}
        page.answer(meant[page.sheet]).writer.erased_mark(page.box("3a", page.wrong("3a")))
        capture = paper.photographed if at in (0, 3) else paper.scanned
        made.save(f"pile/{at}.jpg", capture(page.writer.page, made.random))
    for sheet in made.grade(made.folder.parent / "pile")["sheets"]:
        assert parts(sheet, "typed") == meant.pop(sheet["sheet"])
        assert list(parts(sheet).values()) == ["wrong", "blank", *["right"] * 4]
    assert not meant


def test_doubtful_bubbles_wait(exam):
    made = exam("--style", "choice", "--problems", 9)
    page = made.page()
    page.answer(dict.fromkeys(["2a", "3a", "4a"], ""))
    writer = page.writer
    writer.mark(page.box("1a", page.wrong("1a")))
    writer.mark(page.box("2a", "C"), ink=0.2, smudge=0.7)
    writer.crossed_out_mark(page.box("3a", "C"))
    left, top, _, _ = page.box("4a", "C")
    writer.strokes([[(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]], (left - 5, top - 10, 23, 28))
    left, top, _, _ = (round(paper.FINE * side) for side in page.box("5a", page.wrong("5a")))
    writer.page[top - 9 : top + 48, left - 9 : left + 48] = 1
    verdicts = parts(made.grade(made.save("page.png", page))["sheets"][0])
    assert list(verdicts.values()) == ["unreadable"] * 5 + ["right"] * 4
    crops = made.to_review()[1]
    assert [crops[f"{number}a"][0][3] for number in range(1, 6)] == [
        doubts.SEVERAL,
        doubts.FAINT,
        doubts.CROSSED_OUT,
        doubts.STRAY,
        doubts.HIDDEN,
    ]


def test_only_the_key_or_a_named_mistake_is_taken_from_handwriting(exam):
    made = exam("--type", "prior-adjustment", "--problems", 6)
    page = made.page()
    off, negative, struck, faint, blank, *rest = page.numbers
    last = str((int(page.key[off][-1]) + 3) % 10)
    page.answer(
        {off: page.key[off][:-1] + last, negative: f"-{page.key[negative]}", faint: "", blank: ""}
    )
    page.writer.strokes([[(-0.95, 0.1), (0.7, -0.1)]], page.box(struck))
    page.writer.write(page.key[faint], page.box(faint), ink=0.2, smudge=0.5)
    verdicts = parts(made.grade(made.save("page.png", page))["sheets"][0])
    assert {verdicts[part] for part in (off, negative, struck, faint)} == {"unreadable"}
    assert verdicts[blank] == "blank"
    others = [verdicts[part] for part in rest]
    assert set(others) <= {"right", "unreadable"}
    assert others.count("right") > 0.7 * len(others)


@pytest.mark.parametrize("text", ["-12.5047", "7/15", "0,25", ".3846", "120"])
def test_signs_and_fractions_are_read_whatever_the_key(exam, text):
    made = exam(*NUMBERS)
    page = made.page()
    page.writer.write(text, page.box(part := page.numbers[0]))
    assert parts(made.grade(made.save("page.png", page))["sheets"][0], "typed")[part].replace(
        ",", "."
    ) == text.replace(",", ".")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        *((text, "") for text in ("0.4667", "7/15", "0,46667")),
        # The ratios inverted.
        ("0.2878", ""),
        # Truncated. With a fifth decimal of 7 for this 4, the second would round to the key.
        *((text, doubts.NEAR_THE_KEY) for text in ("0.4666", "0.46664")),
        *((text, doubts.OTHER_NUMBER) for text in ("0.4668", "77.7777")),
    ],
)
def test_a_named_mistake_is_taken_unless_one_misreading_makes_it_of_the_key(text, doubt):
    given = dict(zip(("counts", "train", "target"), VOTE, strict=True))
    exercise = srm_drill.solve("prior-adjustment", given).exercise
    assert doubt_about(text, exercise, exercise.problem.key.index("7/15")) == doubt
