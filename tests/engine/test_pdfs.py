import re

import pytest
from pypdf import PdfReader
from running import pdf_pages, read_key, refusal, run

from srm_drill.export import pdf
from srm_drill.render import typesetter

SEED = 987654321


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pdfs")
    run("make", folder, "--recipe", "voting-tour", "--sheets", 4, "--seed", SEED, "--problems", 14)
    return folder


def by_sheet(folder):
    pages = pdf_pages(folder / "handouts" / "worksheets.pdf")
    return {s["sheet"]: [p for p in pages if s["sheet"] in p] for s in read_key(folder)}, pages


@pytest.mark.parametrize("problems", [1, 3, 5])
def test_each_page_is_numbered_and_each_sheet_starts_on_a_front_side(problems, tmp_path):
    run("make", tmp_path, "--sheets", 3, "--problems", problems, "--seed", 1)
    sheets, pages = by_sheet(tmp_path)
    assert [page for own in sheets.values() for page in own] == pages
    for own in sheets.values():
        assert len(own) % 2 == 0
        for number, page in enumerate(own, start=1):
            assert f"page {number} of {len(own)}" in page


def test_each_problem_is_on_one_page_with_a_box_for_each_part(folder):
    sheets, _ = by_sheet(folder)
    for sheet in read_key(folder):
        own = sheets[sheet["sheet"]]
        assert " ".join(own).count("four decimal places") == 1
        for problem in sheet["problems"]:
            (page,) = [p for p in own if re.search(rf"Problem {problem['number']}\b", p)]
            assert all(part["id"] in page for part in problem["parts"])


def test_a_box_names_its_item_only_when_there_are_several(tmp_path):
    run("make", tmp_path, "--type", "boosting-update", "--problems", 5, "--seed", 1)
    tags = re.findall(r"\d[a-z] · (\w+\.? \d)", " ".join(by_sheet(tmp_path)[1]))
    firsts, seconds = ([tag[:-1] for tag in tags if tag[-1] == n] for n in "12")
    assert firsts == seconds != [] and "no. " not in firsts


def test_worksheets_hold_no_answer_seed_or_type_name(folder):
    sheets, pages = by_sheet(folder)
    for sheet in read_key(folder):
        text = " ".join(sheets[sheet["sheet"]][:4])
        parts = [part for problem in sheet["problems"][:8] for part in problem["parts"]]
        assert not [part for part in parts if len(part["shown"]) > 1 and part["shown"] in text]
    reader = PdfReader(folder / "handouts" / "worksheets.pdf")
    everything = (
        f"{pages} {reader.metadata} {reader.outline} {reader.xmp_metadata.stream.get_data()}"
    )
    assert str(SEED) not in everything
    assert "Tie-breaking rules" not in everything


def test_the_key_has_each_fraction_and_four_decimals(folder):
    text = " ".join(pdf_pages(folder / "keys" / "key.pdf"))
    for sheet in read_key(folder):
        own = text.partition(sheet["sheet"])[2]
        for part in (part for problem in sheet["problems"] for part in problem["parts"]):
            exact = f"{part['exact']} [=≈] " if "/" in part["exact"] else r"(\S*√\d+ ≈ )?"
            shown = part["exact"] if part["asks"] in ("count", "votes") else part["shown"]
            assert re.search(f"{part['id']} ?{exact}{shown}", own), part


def test_each_solution_has_a_method_a_check_and_a_common_mistake(tmp_path):
    run("make", tmp_path, "--type", "prior-adjustment", "--problems", 6, "--seed", 1)
    text = " ".join(pdf_pages(tmp_path / "keys" / "solutions.pdf"))
    for heading in ("Method.", "Check.", "Common mistake.", "would give"):
        assert text.count(heading) == 6


def structure(element):
    element = element.get_object()
    if isinstance(element, list):
        for child in element:
            yield from structure(child)
    elif isinstance(element, dict):
        yield element
        if "/K" in element:
            yield from structure(element["/K"])


@pytest.mark.parametrize("name", ["handouts/worksheets.pdf", "keys/solutions.pdf"])
def test_pdfs_are_tagged_with_alt_text_on_formulas_and_figures(name, tmp_path):
    recipe, folder = tmp_path / "plotted.toml", tmp_path / "d"
    plotted = 'type = "nearest-neighbors"\nranges = { predictors = [2, 2] }'
    worked = 'type = "find-the-error"'
    recipe.write_text(f"[[problem]]\n{plotted}\n[[problem]]\n{worked}", encoding="utf-8")
    run("make", folder, "--recipe", recipe, "--seed", 1)
    elements = list(structure(PdfReader(folder / name).root_object["/StructTreeRoot"]))
    for tag in ("/Formula", "/Figure"):
        tagged = [element for element in elements if element.get("/S") == tag]
        assert tagged
        assert all(element.get("/Alt") for element in tagged)
    circled = any("circled" in element.get("/Alt", "") for element in elements)
    assert circled == ("solutions" in name)


@pytest.mark.parametrize(("paper", "width"), [("letter", 612), ("A4", 595)])
def test_paper_sizes(paper, width, tmp_path):
    run("make", tmp_path, "--paper", paper, "--problems", 1)
    assert {round(PdfReader(p).pages[0].mediabox.width) for p in tmp_path.rglob("*.pdf")} == {width}


def test_a_large_drill_comes_in_volumes(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "MOST_IN_ONE_FILE", 9)
    monkeypatch.setitem(pdf.DOCUMENTS, "worksheets", ("handouts", 20))
    run("make", tmp_path, "--sheets", 5, "--problems", 2, "--type", "weighted-output")
    volumes = [" ".join(pdf_pages(path)) for path in sorted((tmp_path / "handouts").iterdir())]
    codes = [sheet["sheet"] for sheet in read_key(tmp_path)]
    assert [[code for code in codes if code in text] for text in volumes] == [
        codes[:2],
        codes[2:4],
        codes[4:],
    ]
    # `make` sets them while it draws, before there are keys.
    early = {path: path.read_bytes() for path in tmp_path.rglob("*.pdf")}
    run("export", tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.pdf")} == early


def test_a_table_too_long_for_a_page_loses_no_row(tmp_path):
    losses = ",".join(str(1000 + row) for row in range(200))
    given = f'given = {{ losses = "{losses}", weights = "{"1," * 200}" }}'
    (tmp_path / "r.toml").write_text(f'[[problem]]\ntype = "weighted-loss"\n{given}', "utf-8")
    run("make", tmp_path / "d", "--recipe", tmp_path / "r.toml")
    pages = pdf_pages(tmp_path / "d" / "handouts" / "worksheets.pdf")
    assert len(pages) > 3
    assert all(str(1000 + row) in " ".join(pages) for row in range(200))


def test_users_text_is_printed_and_never_run(tmp_path):
    title, names = '#panic("x") $a$ \\u{41} "*_', ["#panic()", "Ángel Żółć", "Ελένη", "a\\b //c"]
    (tmp_path / "names.txt").write_text("\n".join(names), encoding="utf-8")
    recipe = (
        '[[problem]]\ntype = "ordinary-vote"\nclasses = ["#x$", "\\")"]\ngiven = { counts = "1,2" }'
    )
    (tmp_path / "r.toml").write_text(recipe, encoding="utf-8")
    options = ["--roster", tmp_path / "names.txt", "--recipe", tmp_path / "r.toml"]
    run("make", tmp_path / "d", "--title", title, *options)
    for path in (tmp_path / "d").rglob("*.pdf"):
        text = " ".join(pdf_pages(path))
        assert all(expected in text for expected in (title, *names, '")')), path


def test_a_name_that_no_font_has_keeps_the_rest_and_the_id(tmp_path):
    (tmp_path / "class.csv").write_text("id,name\n0042,Ann \U0010fffd\n7,Bo", encoding="utf-8")
    result = run("make", tmp_path / "d", "--roster", tmp_path / "class.csv", "--problems", 1)
    text = " ".join(pdf_pages(tmp_path / "d" / "handouts" / "worksheets.pdf"))
    assert result.stderr.count("No font here can print all of Ann") == 1
    assert "Name: Ann · 0042" in text
    assert "Name: Bo · 7" in text


def test_a_title_that_no_font_has_is_refused_before_anything_is_written(tmp_path):
    assert "U+10FFFD" in refusal("make", tmp_path / "d", "--title", "Week \U0010fffd")
    assert not (tmp_path / "d").exists()


def test_a_long_document_set_by_its_own_process_is_the_same(tmp_path, monkeypatch):
    run("make", tmp_path, "--problems", 3)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.pdf")}
    monkeypatch.setattr(typesetter, "_longest_in_process", 0)
    run("export", tmp_path)
    assert {path: path.read_bytes() for path in before} == before
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "key.typ.j2").write_text("#nonesuch", encoding="utf-8")
    message = refusal("export", tmp_path, "--templates", tmp_path / "own")
    assert "key.pdf cannot be typeset: unknown variable: nonesuch" in message


def test_wording_too_long_for_a_page_goes_on_to_the_next(tmp_path):
    (tmp_path / "types").mkdir()
    question = "\\n\\n".join(f"Line{number}." for number in range(90))
    (tmp_path / "types" / "ordinary-vote.toml").write_text(f'question = "{question}"', "utf-8")
    run("make", tmp_path / "d", "--bank", tmp_path, "--type", "ordinary-vote", "--problems", 1)
    pages = pdf_pages(tmp_path / "d" / "handouts" / "worksheets.pdf")
    assert ["Line0." in page for page in pages].index(True) == 0
    assert ["Line89." in page for page in pages].index(True) > 0
    assert f"page {len(pages)} of {len(pages)}" in pages[-1]
