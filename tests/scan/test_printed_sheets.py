import json

import msgspec
from exam import CHOICES, NUMBERS, parts, roster
from running import pdf_pages, run

from srm_drill.export import answer_layout
from srm_drill.record.storage import load_record


def test_the_json_lists_every_field_of_every_page_in_order(exam, tmp_path):
    made = exam("--roster", roster(tmp_path), "--problems", 25)
    texts = pdf_pages(made.folder / "handouts" / "answer-sheets.pdf")
    pages = json.loads((made.folder / "answer-sheets.json").read_bytes())["pages"]
    assert len(pages) == len(texts) > 3
    assert "Ann Roe" in texts[0]
    for page, text in zip(pages, texts, strict=True):
        assert page["sheet"] in text
        boxes = [field["box"] for field in page["fields"]]
        for at, (x, y, w, h) in enumerate(boxes):
            assert 30 < x < x + w < 582 and 30 < y < y + h < 762
            assert not any(
                x < a + c and a < x + w and y < b + d and b < y + h for a, b, c, d in boxes[:at]
            )
    for code, key in made.keys.items():
        fields = [f for page in pages if page["sheet"] == code for f in page["fields"]]
        offered = {(field["part"], field["choice"]) for field in fields}
        assert all({(part, shown), (part, None)} & offered for part, shown in key.items())


def test_only_an_unnamed_sheet_has_an_id_grid_even_if_added_late(exam, tmp_path):
    made = exam("--roster", roster(tmp_path, 1), *CHOICES)
    run("add", made.folder, "--sheets", 1)
    (late,) = json.loads((made.folder / "answer-sheets-late-1.json").read_bytes())["pages"]
    assert [len(digit) for digit in late["id_grid"]] == [10] * 10
    assert made.pages[0][0]["id_grid"] == []


def test_a_printed_sheet_is_read_after_the_layout_has_changed(exam, monkeypatch):
    made = exam(*CHOICES)
    listing = (made.folder / "answer-sheets.json").read_bytes()
    scan = made.save("page.png", made.page().answer())
    monkeypatch.setattr(answer_layout, "_BUBBLES_WIDTH", 100)
    (made.folder / "answer-sheets.json").unlink()
    assert set(parts(made.grade(scan)["sheets"][0]).values()) == {"right"}
    run("export", made.folder)
    assert (made.folder / "answer-sheets.json").read_bytes() == listing


def test_exporting_answer_sheets_adds_only_their_form_to_the_record(tmp_path):
    run("make", tmp_path, "--format", "html", *NUMBERS)
    before = load_record(tmp_path)
    run("export", tmp_path, "--format", "answer-sheet")
    after = load_record(tmp_path)
    assert after.answer_forms
    assert msgspec.structs.replace(after, answer_forms=()) == before


PICKS = """
title = "Worst line"
summary = "Picks of every kind"
question = "The table gives each line's loss ratio."
method = "Compare the ratios."
axes.line = { labels = "names", names = ["Workers compensation", "Auto", "Home"] }
givens.ratio = { kind = "positive", per = "line", symbol = "r_i", means = "its loss ratio" }
columns.ratio = "Loss ratio"
draw.ratio = "repeat(3, decimal(0.4, 1.6))"
steps.worst = { is = "highest(ratio)", among = "line", why = "Compare them" }
steps.losing = { is = "which(ratio > 1)", among = "line", many = true, why = "Compare with 1" }
steps.is-bad = { is = "sum(ratio) > 3", why = "Add them" }
asks.worst = { prompt = "Which is worst?", label = "Worst", kind = "pick" }
asks.losing = { prompt = "Which lose money?", label = "Losing", kind = "set" }
asks.is-bad = { prompt = "Is their mean above 1?", label = "Above 1", kind = "yes-no" }
"""


def test_picks_sets_and_yes_or_no_have_bubbles_that_give_nothing_away(exam, tmp_path):
    (tmp_path / "bank" / "types").mkdir(parents=True)
    (tmp_path / "bank" / "types" / "worst-line.toml").write_text(PICKS)
    entry = '[[problem]]\ntype = "worst-line"\n'
    # An instructor's own numbers may tie, so their pick has that bubble. Drawn ones cannot.
    (tmp_path / "own.toml").write_text(f'{entry}given.ratio = "0.5,1.1,1.2"\n{entry}')
    made = exam("--bank", tmp_path / "bank", "--recipe", tmp_path / "own.toml")
    page, lines = made.page(), ["Workers compensation", "Auto", "Home"]
    fields = page.entry["fields"][:10]
    assert [field["choice"] for field in fields] == [*lines, "tie", *lines, "none", "yes", "no"]
    assert [field["choice"] for field in page.entry["fields"] if field["part"] == "2a"] == lines
    marks = {"1a": lines[:1], "1b": lines[1:], "1c": ["no"], "2b": ["Auto", "none"]}
    for part, choices in marks.items():
        for choice in choices:
            page.writer.mark(page.box(part, choice))
    (sheet,) = made.grade(made.save("page.png", page))["sheets"]
    assert list(parts(sheet, "typed").values())[:4] == [lines[0], "Auto, Home", "no", ""]
    assert [part for part, verdict in parts(sheet).items() if verdict == "unreadable"] == ["2b"]
