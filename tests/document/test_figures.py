"""Figures: what a spec may say, and what each kind shows on paper, on a phone and in a terminal."""

import io
import random
import re
from itertools import combinations, pairwise

import msgspec
import pytest
from browser_session import browser_fixture  # noqa: F401
from figure_examples import EXAMPLES, VALUES, drawn, exact, example, spec_of, value, words
from pypdf import PdfReader

from srm_drill.document.figures import FigureSpec, draw, formulas, texts
from srm_drill.document.nodes import Label, Point
from srm_drill.render import terminal, typst
from srm_drill.render.compiling import compile_pdf
from srm_drill.render.html import Html
from srm_drill.render.layout import Layout, built_in_templates
from srm_drill.render.plain import table_lines
from srm_drill.render.stand_ins import spelled_for
from srm_drill.render.svg import drawing
from srm_drill.render.terminal_charts import figure_rows

STUMP = [[1, 5, 2, 3], [0, 10, 0, 0], [0, 20, 0, 0]]


def shown(block, width=80):
    screen = terminal.console()
    screen.width = width
    with screen.capture() as captured:
        screen.print(terminal.blocks([block]))
    return captured.get()


def place(rows, mark):
    return next((row.index(mark), at) for at, row in enumerate(rows) if mark in row)


def plot(*layers, **keys):
    return drawn(kind="plot", layers=list(layers), **keys)


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_is_stored_whole_and_lists_exactly_what_it_uses(name):
    spec, used, said = EXAMPLES[name], set(), set()
    assert msgspec.json.decode(msgspec.json.encode(spec), type=FigureSpec) == spec
    for solved in (False, True):
        draw(spec, lambda f, *b: used.add(f) or value(f, *b), lambda t: said.add(t) or t, solved)
        assert used == {f for _, f, is_hidden in formulas(spec) if solved or not is_hidden}
    assert said == {text for _, text in texts(spec)}


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.parametrize("width", [50, 80])
def test_each_example_fits_a_terminal_and_can_be_spelled_in_ascii(name, width):
    text = shown(example(name), width)
    assert max(map(len, text.splitlines())) <= width
    assert spelled_for("ascii", text).count("?") == text.count("?")


def test_the_examples_print_with_their_text():
    common = Layout({}, string=typst.string).render("common.typ.j2", paper="a4")
    source = f'#set document(title: "t")\n{common}\n#{typst.blocks(map(example, EXAMPLES))}'
    text = "".join(page.extract_text() for page in PdfReader(io.BytesIO(compile_pdf(source))).pages)
    assert all(words in text for words in ("Mileage ≥ 12.5", "PC2 loading", "Pr(>|t|)", "R5"))


def test_on_a_phone_nothing_scrolls_and_no_text_is_overprinted_or_cut_off(browser):
    level = {"kind": "line", "x": [0, 1], "y": [[5, 5], [0, 5.1]], "labels": ["first", "second"]}
    crowd = {"kind": "points", "points": [[1, 1], [1, 1], [1.1, 1], [1, 1.1], [9, 9]]}
    blocks = [*map(example, EXAMPLES), plot(level), plot(crowd | {"numbered": True})]
    page = browser.new_page(viewport={"width": 360, "height": 700})
    style = built_in_templates()["page.css"].decode()
    page.set_content(
        f'<!doctype html><style>{style}</style><div class="card">{Html().blocks(blocks)}'
    )
    wide = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
    assert page.eval_on_selector_all("html, .table", wide) == []
    boxes = "all => all.map(s => [s, ...s.querySelectorAll('text')].map(e => ({...e.getBoundingClientRect().toJSON(), text: e.textContent})))"  # noqa: E501
    for frame, *labels in page.eval_on_selector_all("svg", boxes):
        assert all(frame["left"] <= b["left"] and b["right"] <= frame["right"] for b in labels)
        for a, b in combinations(labels, 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            # A line's box is taller than its letters.
            assert across < 1 or down < 0.3 * a["height"], (a["text"], b["text"])
    page.close()


def test_a_question_shows_nothing_that_is_for_the_solution():
    for name, secret in (("neighbors", "circled"), ("tree", "marked"), ("errors", "one SE")):
        (figure,) = draw(EXAMPLES[name], value, words, solved=False)
        assert secret not in figure.alt and secret in example(name).alt
    assert draw(EXAMPLES["shares"], value, words, solved=False) == []


def test_a_scatter_plot_has_one_scale_and_a_legend_for_its_letters():
    rows = figure_rows(example("neighbors"), 77)
    (x, y), red, green = (place(rows, mark) for mark in ("x", "R)1", "G)2"))
    assert (red, green) == ((x - 8, y + 2), (x + 4, y - 2))
    assert rows[-1].startswith("R Red   G Green   B Blue   x query")


@pytest.mark.parametrize(
    "points",
    [
        [[0, 0]] * 3,
        [[1e-6, 0], [1e9, -1e9], [0, 1e-6]],
        [[-0.002], [0.001], [1]],
        [[0, 5], [0, -500], [0, 6]],
    ],
)
def test_no_point_hides_another_at_any_scale(points):
    layer = {"kind": "points", "points": points, "groups": [1, 1, 1], "names": ["Blue"]}
    rows = figure_rows(plot(layer, equal_scale=True), 77)[:-1]
    assert "".join(rows).count("B") == 3
    assert len(rows) < 24 and max(map(len, rows)) <= 77


def test_bars_are_as_long_as_their_values():
    bars = {"kind": "bars", "y": [[0.2, 0.6], [0.4, 0.1]], "horizontal": True}
    rows = figure_rows(plot(bars, y={"labels": ["A", "B"]}), 77)
    lengths = [n for row in rows if (n := row.count("░") + row.count("█"))]
    assert [length / lengths[-1] for length in lengths] == [2, 4, 6, 1]


def test_a_bars_length_is_written_level_with_it_beside_a_longer_bar():
    lengths = [[0.22, 0.56, 0.23], [0.04, 0.06, 0.9]]
    layer = {"kind": "bars", "y": lengths, "horizontal": True, "places": 2}
    figure = drawing(plot(layer, y={"labels": ["A", "B", "C"]})).svg
    heights = sorted(map(float, re.findall(r'y="(\S+)" text-anchor="start">0\.\d\d<', figure)))
    assert [round(b - a, 1) for a, b in pairwise(heights)] == [9.2, 18.4, 9.2, 18.4, 9.2]


def test_a_terminal_shows_which_side_of_a_limit_a_point_is_on():
    points = {"kind": "points", "y": [0, 9.99, 10.01], "labels": ["", "in", "out"]}
    rows = figure_rows(plot(points, {"kind": "rule", "y": 10}), 77)
    assert place(rows, "out")[1] < place(rows, "---")[1] < place(rows, "in")[1]


def test_a_second_axis_measures_its_layers():
    first, second = ({"kind": "points", "x": 1, "y": y} for y in (5, 0.25))
    limits = {"y": {"limits": [0, 10]}, "right": {"limits": [0, 1]}}
    figure = plot(first, second | {"second-axes": True}, **limits)
    assert [mark.y for mark in figure.marks if isinstance(mark, Point)] == [5, 2.5]


@pytest.mark.parametrize(
    ("sign", "side", "condition", "left_leaf", "leaf_at_the_cut"),
    [
        ("<", "left", "X1 < 5", "10", "20"),
        ("<=", "right", "X1 ≤ 5", "20", "10"),
        (">", "left", "X1 > 5", "20", "10"),
        (">=", "right", "X1 ≥ 5", "10", "20"),
    ],
)
def test_every_style_of_tree_means_the_same(sign, side, condition, left_leaf, leaf_at_the_cut):
    tree = drawn(
        True, kind="tree", tree=STUMP, sign=sign, true_side=side, query=[5], **{"in": "both"}
    )
    rows = figure_rows(tree, 77)
    assert rows[0].strip() == condition and rows[4].split()[0] == left_leaf
    assert rows[2].split() == (["yes", "no"] if side == "left" else ["no", "yes"])
    marked = [mark.text for mark in tree.marks if isinstance(mark, Label) and mark.bold]
    assert marked[-1] == leaf_at_the_cut


def test_conditions_on_the_branches_can_name_levels():
    tree = [[1, 1.5, 2, 3], [0, 2, 0, 0], [0, 1, 0, 0]]
    names = {"variables": ["Area"], "levels": [["city", "town", "farm"]], "classes": ["No", "Yes"]}
    assert figure_rows(drawn(kind="tree", tree=tree, conditions="branches", **names), 77) == [
        "   ┌───────────┐",
        " Area        Area",
        "= city  = town or farm",
        "   │           │",
        "  Yes         No",
    ]


def test_a_tree_too_wide_for_the_terminal_is_a_list_of_its_rules():
    assert figure_rows(drawn(kind="tree", tree="tree"), 20)[:2] == ["X1 < 35", "  X2 < 12.5: 410"]


@pytest.mark.parametrize("vertical", [1, 2])
def test_a_partition_puts_each_leaf_on_its_side_of_the_cut(vertical):
    limits = [[1, 9], [2, 3]]
    rows = figure_rows(drawn(kind="partition", tree=STUMP, limits=limits, vertical=vertical), 77)
    (x, y), (x_above, y_above) = place(rows, "10"), place(rows, "20")
    assert (x == x_above and y > y_above) if vertical == 1 else (x < x_above and y == y_above)


def test_close_fusions_keep_their_order_around_the_cut():
    rows = figure_rows(example("dendrogram"), 77)
    assert place(rows, "┐ 4.1")[1] < place(rows, "---")[1] < place(rows, "┐ 3.9")[1]
    assert rows[-1].split() == ["1", "4", "3", "2", "5", "6"]


def test_a_summary_has_the_formats_of_r():
    summary = drawn(
        kind="printout",
        estimates=[7.03259355, -0.04753664, 1.5],
        standard_errors=[0.45784294, 0.01069061, 0.7],
        p_values=[1e-35, 1.234e-5, 0.0331],
        blank=[[3, 4]],
    )
    assert table_lines(summary.table, 76) == [
        "            Estimate Std. Error t value Pr(>|t|)",
        "(Intercept)  7.03259    0.45784  15.360  < 2e-16 ***",
        "x1          -0.04754    0.01069  -4.447 1.23e-05 ***",
        "x2           1.50000    0.70000   2.143        ?",
    ]
    assert table_lines(summary.table, 36)[4].split() == ["t", "value", "Pr(>|t|)"]


def test_each_panel_has_its_own_data():
    panels = example("options").figures
    assert [figure.caption for figure in panels] == ["A", "B", "C"]
    assert [figure.marks[0].y for figure in panels] == [1, 2, 0.1]


def test_text_in_a_figure_stays_text():
    figure = plot({"kind": "text", "x": 1, "y": 1, "labels": ['<b>"#x"&']})
    assert "<b>" not in Html().blocks([figure]) and '<b>"#x"&' in shown(figure)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"kind": "tree"}, "needs `tree`"),
        ({"kind": "tree", "tree": "tree", "cut": 1}, "has no key `cut`"),
        ({"kind": "tree", "tree": "tree", "query": "driver"}, 'add in = "both"'),
        ({"kind": "tree", "tree": [[1, 5, 1, 1]]}, "a branch in row 1"),
        ({"kind": "tree", "tree": "tree", "sign": "weight"}, "`sign` must be one of"),
        ({"kind": "partition", "tree": STUMP, "limits": [[6, 9], [0, 1]]}, "outside its region"),
        ({"kind": "dendrogram", "merges": [[1, 2, 1], [1, 3, 2]]}, "unfused clusters in row 2"),
        ({"kind": "plot", "layers": [{"kind": "line", "x": [1, 2], "y": [1, 2, 3]}]}, "layers.1.x"),
    ],
)
def test_a_fault_names_its_key(keys, message):
    with pytest.raises((ValueError, msgspec.ValidationError), match=re.escape(message)):
        draw(spec_of(**keys), value, words, solved=False)


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_value_of_any_shape_is_drawn_or_refused_by_its_key(name):
    odd = [0, -1, 1e-12, 10**400, True, "word", [], [[]], [0], [[0, 0]], [1, [2]], ["a", 1]]
    odd = [*map(exact, [*odd, *VALUES.values()]), frozenset()]
    spec, chance = EXAMPLES[name], random.Random(name)
    for _, formula, _ in formulas(spec):
        for stray in chance.sample(odd, 12):

            def swapped(asked, *bound, formula=formula, stray=stray):
                return stray if asked == formula else value(asked, *bound)

            try:
                blocks = draw(spec, swapped, words, solved=spec.shown_in != "question")
            except ValueError as error:
                assert re.match(r"`[a-z0-9.-]+` ", str(error))
            else:
                assert all(Html().blocks([block]) and shown(block) for block in blocks)
