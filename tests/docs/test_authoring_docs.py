"""The examples of docs/authoring.md run, and the gallery of types is current."""

import re
import runpy

from bank_folder import write_bank
from manual import ROOT, arguments, fenced, page
from msgspec.structs import fields
from running import refusal, run

from srm_drill.bank.content import Story, Wording
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.compose.wording import STORY_PLACEHOLDERS
from srm_drill.problems import TYPE_IDS, problem_type
from srm_drill.record.storage import load_record

GUIDE, GALLERY = page("docs/authoring.md"), page("docs/types.md")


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
    assert [slot.marks for slot in load_record(tmp_path / "week3").slots] == ["2", "4", "4", "1"]


def test_the_guide_has_every_field_and_placeholder():
    for shape in (Recipe, Request, Story, Wording):
        for field in fields(shape):
            assert re.search(rf"[`\n][\[{{]*{field.encode_name}\b", GUIDE), field.encode_name
    assert [name for name in STORY_PLACEHOLDERS if f"`{{{name}}}`" not in GUIDE] == []


def test_the_gallery_is_current():
    made = runpy.run_path(str(ROOT / "docs" / "gallery.py"))["gallery"]()
    assert made == GALLERY, "Write it again with: python docs/gallery.py"


def test_the_gallerys_solve_commands_run():
    commands = re.findall("`(srm-drill solve [^`]*)`", GALLERY)
    assert len(commands) == sum(bool(problem_type(name).methods) for name in TYPE_IDS)
    for command in commands:
        assert "Answers" in run(*arguments(command)).stdout
