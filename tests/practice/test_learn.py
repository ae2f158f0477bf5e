"""The command learn: lessons, the formula sheet and the statistical tables."""

import os
import shlex
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest
from running import COMMAND, pdf_pages, refusal, run
from scipy import stats

from srm_drill.bank.bank import Bank
from srm_drill.compose.formula_sheet import picked_formula
from srm_drill.compose.tables import statistical_tables
from srm_drill.document.markup import filled
from srm_drill.document.nodes import Accent, Atom, Bracketed, Over, Root, Row, Script
from srm_drill.render import plain

BANK = Bank()
GROUPS = [group for topic in BANK.topics for group in BANK.formula_groups(topic)]


def said(*args):
    return " ".join(run("learn", *args).stdout.split())


def test_alone_it_lists_every_lesson_in_order():
    lines = run("learn").stdout.splitlines()
    listed = [line.split()[0] for line in lines if line.startswith("  ") and line[2] != " "]
    assert listed == list(BANK.lessons)


def test_a_lesson_has_its_text_an_example_and_commands_that_run():
    shown = run("learn", "Class Weights").stdout
    headings = ["Balanced weights", "Symbols", "A worked example", "Traps", "To read"]
    assert [line for line in shown.splitlines() if line in headings] == headings
    commands = shown.partition("To practice")[2].strip().splitlines()
    assert commands[0] == "srm-drill quiz --type balanced-weights"
    run(*commands[-1].split()[1:], input="quit\n")


def test_a_type_opens_its_lesson_with_an_example_of_that_type():
    shown = said("break-even-weight")
    assert shown.startswith(BANK.lessons["neighbor-votes"].title)
    assert "For what w is the weighted vote tied?" in shown


def test_a_lesson_s_symbols_agree_with_their_verb():
    shown = said("principal-components", "clustering-methods")
    assert "n, p are the numbers of observations" in shown
    assert "d(x_i, x̄) is the distance" in shown


def test_the_example_of_an_adjustment_is_one_that_changes_the_vote():
    assert "the adjustment changes the result" in said("neighbor-votes").replace(" │", "")


def test_a_topic_opens_all_its_lessons():
    lines = run("learn", "class-imbalance").stdout.splitlines()
    titles = [lesson.title for lesson in BANK.lessons.values() if lesson.title in lines]
    assert titles == ["Neighbor votes with unequal classes", "Class weights"]


def test_an_unknown_name_gets_a_suggestion():
    assert "Did you mean ensembles?" in refusal("learn", "ensembels")


@pytest.mark.parametrize("name", ["", "neighbor-votes", "formulas", "tables"])
def test_nothing_is_wider_than_a_narrow_terminal(name, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    lines = run("learn", *name.split()).stdout.splitlines()
    assert max(len(line.translate({0x302: None, 0x304: None})) for line in lines) <= 50


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_a_terminal_a_long_lesson_goes_to_the_pager(tmp_path):
    ours, theirs = os.openpty()
    pager = tmp_path / "pager"
    pager.write_text(f"#!/bin/sh\ncat > {shlex.quote(str(tmp_path / 'paged'))}\n")
    pager.chmod(0o755)
    env = {**os.environ, "PAGER": str(pager), "LINES": "24", "TERM": "xterm", "PYTHONUTF8": "1"}
    command = [*COMMAND, "learn", "class-weights"]
    subprocess.run(command, stdin=theirs, stdout=theirs, env=env, check=True, timeout=60)
    os.close(ours)
    os.close(theirs)
    assert (tmp_path / "paged").read_text(encoding="utf-8").startswith("Class weights\n")


def test_lessons_name_only_what_exists_and_never_wait_for_each_other():
    for lesson in BANK.lessons.values():
        assert {*lesson.types, *filter(None, [lesson.example])} <= set(BANK.type_ids)
        assert not lesson.example_case or (
            lesson.example_case in BANK.problem_type(lesson.example).drawn_cases
        )
        assert set(lesson.after) <= BANK.lessons.keys()
    TopologicalSorter({name: lesson.after for name, lesson in BANK.lessons.items()}).prepare()


def test_every_computed_type_has_a_lesson():
    taught = {type_id for lesson in BANK.lessons.values() for type_id in lesson.types}
    assert set(BANK.types_on(BANK.topics, "calculation")) <= taught


def names_in(math):
    """Its letters and words, without their scripts."""
    match math:
        case Atom():
            return {math.text} if math.kind in ("variable", "word") else set()
        case Row():
            return set().union(*map(names_in, math.items))
        case Over():
            return names_in(math.top) | names_in(math.bottom)
        case Script():
            return names_in(math.base) | (names_in(math.script) if math.raised else set())
        case Accent() | Bracketed() | Root():
            return names_in(math.body)
    return set()


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group.heading)
def test_every_pick_is_a_written_formula_whose_symbols_are_defined(group):
    formulas = {pick.label: picked_formula(BANK, group, pick) for pick in group.formulas}
    assert len(formulas) == len(group.formulas)
    assert [label for label, formula in formulas.items() if not formula] == []
    assert len(set(formulas.values())) == len(formulas)
    for pick in group.formulas:
        kind = BANK.problem_type(pick.step.rpartition("/")[0] or group.type)
        assert not pick.case or pick.case in kind.cases
    words = [piece for text in (group.where, *formulas) for piece in filled(text)]
    left_sides = [formula.items[0] for formula in formulas.values()]
    defined = set().union(*map(names_in, (*words, *left_sides)))
    used = set().union(*map(names_in, formulas.values()))
    assert used - defined <= {"ln", "exp", "max", "min", "sign", "se"}


def test_the_formula_sheet_has_the_textbooks_formulas():
    shown = said("formulas")
    for formula in (
        "Entropy D_m = −∑ p_(m,c) ln(p_(m,c))",
        "Lasso estimate b_j = sign(y_j) max(|y_j| − λ/2, 0)",
        "Poisson deviance term d_i = 2 (y_i ln(y_i/μ̂_i) − (y_i − μ̂_i))",
        "Zero-inflated, j = 0 Pr(j) = π + (1 − π) P(j)",
        "Zero-inflated, j > 0 Pr(j) = (1 − π) P(j)",
        "Cost of a subtree C_t = RSS_t + α L_t",
        "R² × df",
    ):
        assert formula in shown


def test_the_formula_sheet_follows_an_instructor_s_change_to_a_step(tmp_path):
    (tmp_path / "types").mkdir()
    own = '[steps.threshold]\nis = "(1 + weight)^(-1)"'
    (tmp_path / "types/weighted-output.toml").write_text(own, encoding="utf-8")
    assert "t = (1 + w)^(−1)" in said("formulas", "--bank", tmp_path)


@pytest.mark.parametrize("wide", [False, True])
def test_the_tables_agree_with_scipy(wide):
    normal, t, chi_square = statistical_tables(wide=wide)
    for sections, exact, count in (
        (normal.sections[1:], lambda z, more: f"{stats.norm.cdf(z + more):.4f}", 360),
        (t.sections, lambda df, tail: f"{stats.t.isf(tail, df):.4f}", 365),
        (chi_square.sections, lambda df, area: f"{stats.chi2.ppf(area, df):.3f}", 370),
    ):
        cells = [
            (cell, exact(float(row[0].replace("∞", "inf")), float(plain.plain(heading))))
            for table in (section.blocks[1] for section in sections)
            for row in table.rows
            for heading, cell in zip(table.header[1:], row[1:], strict=True)
        ]
        assert len(cells) == count and [pair for pair in cells if pair[0] != pair[1]] == []
    common = normal.sections[0].blocks[1]
    areas = map(plain.plain, common.header[1:])
    pairs = zip(areas, common.rows[0][1:], strict=True) if wide else common.rows
    assert all(f"{stats.norm.ppf(float(area)):.3f}" == z for area, z in pairs)


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_printed_tables_take_a_page_each(paper, tmp_path):
    run("learn", "tables", "--pdf", tmp_path / "t.pdf", "--paper", paper)
    normal, t, chi_square = pdf_pages(tmp_path / "t.pdf")
    assert "1.9 0.9713 0.9719 0.9726 0.9732 0.9738 0.9744 0.9750 0.9756 0.9761 0.9767" in normal
    assert "10 1.3722 1.8125 2.2281 2.7638 3.1693" in t
    assert "5 0.412 0.554 0.831 1.145 1.610 9.236 11.070 12.833 15.086 16.750" in chi_square


def test_the_printed_formula_sheet_is_short(tmp_path):
    run("learn", "formulas", "--pdf", tmp_path / "f.pdf")
    pages = pdf_pages(tmp_path / "f.pdf")
    assert 4 <= len(pages) <= 7
    assert pages[0].startswith("Exam SRM formula sheet")
    assert all(group.heading in " ".join(pages) for group in GROUPS)


def test_a_short_table_in_a_printed_lesson_stays_on_one_page(tmp_path):
    run("learn", "time-series-models", "--pdf", tmp_path / "lesson.pdf")
    assert sum("Month Paid" in page for page in pdf_pages(tmp_path / "lesson.pdf")) == 1


def test_a_printed_lesson_keeps_the_hyphens_of_its_commands(tmp_path):
    run("learn", "class-weights", "--pdf", tmp_path / "l.pdf")
    assert "srm-drill quiz --type weighted-loss" in " ".join(pdf_pages(tmp_path / "l.pdf"))


def test_a_pdf_never_replaces_another_kind_of_file(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert "is in the way" in refusal("learn", "tables", "--pdf", notes)
    assert notes.read_text() == "mine"


@pytest.mark.parametrize("formats", ["pdf", "student-pdf", "html"])
def test_a_printed_mock_comes_with_the_tables(formats, tmp_path):
    run("make", tmp_path / "d", "--recipe", "mock-exam", "--problems", 1, "--format", formats)
    assert len(pdf_pages(tmp_path / "d/handouts/tables.pdf")) == 3
    run("add", tmp_path / "d", "--sheets", 1)
    assert len(list(tmp_path.glob("d/handouts/tables*"))) == 1
