"""The examples of docs/authoring.md run, and the gallery of types is current."""

import re
import runpy

from bank_folder import write_bank
from bank_types import COMPUTED_TYPES
from manual import ROOT, arguments, fenced, page
from msgspec.structs import fields
from running import refusal, run

from srm_drill.bank import problem_type as shapes
from srm_drill.bank.content import Story
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.record.storage import load_record

GUIDE, TYPES = page("docs/authoring.md"), page("docs/writing-types.md")


def test_the_guides_examples_run_in_order(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, block in fenced(GUIDE):
        first, _, rest = block.partition("\n")
        if language == "toml":
            write_bank(tmp_path, {first.removeprefix("# "): rest})
        elif language == "console":
            assert refusal(*arguments(first.removeprefix("$ "))).replace("\\", "/") == rest
        else:
            for command in block.splitlines():
                run(*arguments(command))
    stories = load_record(tmp_path / "week4").content.stories
    assert "crop-hail" in stories and "term-lapse" not in stories
    slots = load_record(tmp_path / "week3").slots
    assert [slot.marks for slot in slots] == [str(len(slots[0].parts)), "4", "4", "1"]


def test_the_examples_of_writing_a_type_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said = ""
    for language, block in fenced(TYPES):
        first, _, rest = block.partition("\n")
        if language == "sh":
            said = [run(*arguments(command)).stdout for command in block.splitlines()][-1]
        elif first.startswith("# mybank"):
            write_bank(tmp_path, {first.removeprefix("# "): rest})
    assert "Worst line: line 3" in " ".join(said.replace("│", "").split())
    run("bank", "check", "mybank")


def test_the_guides_have_every_field():
    tables = (shapes.ProblemType, shapes.Given, shapes.Step, shapes.Ask, shapes.Case, shapes.Axis)
    for shape in (Recipe, Request, Story, shapes.MistakeEntry, *tables):
        for field in fields(shape):
            found = re.search(
                rf"[`\n][\[{{]*{field.encode_name}\b", GUIDE + TYPES + page("docs/printing.md")
            )
            assert found, field.encode_name


def test_the_generated_pages_are_current():
    made = runpy.run_path(str(ROOT / "docs" / "gallery.py"))["pages"]()
    for name, text in made.items():
        assert text == page(f"docs/{name}"), "Write it again with: python docs/gallery.py"
    made = runpy.run_path(str(ROOT / "docs" / "operations.py"))["operations"]()
    assert made == page("docs/operations.md"), "Write it again with: python docs/operations.py"


def test_the_gallerys_solve_commands_run():
    gallery = "".join(
        path.read_text(encoding="utf-8") for path in (ROOT / "docs" / "types").iterdir()
    )
    commands = re.findall("`(srm-drill solve [^`]*)`", gallery)
    assert len(commands) == len(COMPUTED_TYPES)
    for command in commands:
        assert "Answer." in run(*arguments(command)).stdout
