"""Classifying a query from a small table: distances, the k nearest, and their vote."""

from srm_drill.formula.working import Working
from srm_drill.problems.draw import Draw, vector
from srm_drill.problems.kinds import Case, Computed, Givens, Unfair, require
from srm_drill.solver.terms import (
    CLASSES,
    Term,
    apply,
    ask,
    equal,
    figure,
    given,
    greater,
    leaders,
    method,
    mistake,
    step,
    total,
    when,
)

POINTS = given("points", "x_i", "point", "row")
LABELS = given("labels", "", "label", "row")
QUERY = given("query", "x_0", "number", "list")
K = given("k", "k", "positive-count")


_MOST_ROWS = 20


def _votes(rows: Term) -> Term:
    return apply("tally", apply("pick", LABELS, rows), CLASSES)


SQUARES = apply("square-distance", POINTS, QUERY)
DISTANCE = step("distance", "d_i", apply("sqrt", SQUARES), "row")
NEAREST = step("nearest", "", apply("closest", DISTANCE, K), "list")
VOTES = step("votes", "n_c", _votes(NEAREST), "class")
WINNER = step("winner", "", leaders(VOTES))
_NEAREST_VOTE = _votes(apply("closest", DISTANCE, 1))
FIRST_WINNER = step("first-winner", "", leaders(_NEAREST_VOTE))
_BLOCKS = when(greater(apply("size", QUERY), 1), apply("block-distance", POINTS, QUERY))

METHOD = method(
    POINTS,
    LABELS,
    FIRST_WINNER,
    WINNER,
    asks=[ask(DISTANCE), ask(FIRST_WINNER, "winner", choice_only=True), ask(WINNER, "winner")],
    mistakes=[
        mistake("nearest-neighbor-only", VOTES, _NEAREST_VOTE),
        mistake("whole-table-counted", VOTES, apply("tally", LABELS, CLASSES)),
        mistake("manhattan-distance", DISTANCE, _BLOCKS),
        mistake("root-omitted", DISTANCE, SQUARES),
    ],
    checks=[equal(total(VOTES), apply("size", NEAREST))],
    choices=[[FIRST_WINNER, WINNER]],
    figure=figure("scatter", POINTS, LABELS, QUERY, NEAREST),
)


def draw(d: Draw) -> Givens:
    k, predictors = d.within("k"), d.within("predictors")
    require(k < d.rows, "k is below the number of rows")
    require(d.rows < _span(d) ** predictors, "the coordinates have room for all the points")
    require(d.rows <= _MOST_ROWS, f"there are at most {_MOST_ROWS} rows")
    query, *points = (
        tuple([d.within("coordinate") for _ in range(predictors)]) for _ in range(d.rows + 1)
    )
    while predictors == 1 and len({query, *points}) <= d.rows:
        # On a line, drawing again until all differ would take too many tries.
        query, *points = dict.fromkeys([query, *points, (d.within("coordinate"),)])
    require(len({query, *points}) > d.rows, "all the points differ")
    squares = [sum((x - at) ** 2 for x, at in zip(p, query, strict=True)) for p in points]
    ranked = sorted(range(d.rows), key=squares.__getitem__)
    for place in (1, k):
        require(squares[ranked[place - 1]] < squares[ranked[place]], "no distance ties at the edge")
    labels = dict(zip(ranked, _labels_nearest_first(d, k), strict=True))
    return {
        "points": tuple(map(vector, points)),
        "labels": tuple(labels[row] for row in range(d.rows)),
        "query": vector(query),
        "k": vector([k])[0],
    }


def _span(d: Draw) -> int:
    low, high = d.ranges["coordinate"]
    return high - low + 1


def _labels_nearest_first(d: Draw, k: int) -> list[int]:
    """Labels that suit the case. They are cheap to draw again, unlike the points."""

    def leader(labels: list[int]) -> int | None:
        counts = [labels.count(label) for label in range(d.classes)]
        return counts.index(max(counts)) if counts.count(max(counts)) == 1 else None

    for _ in range(200):
        labels = [d.stream.below(d.classes) for _ in range(d.rows)]
        winner, commonest = leader(labels[:k]), leader(labels)
        if d.case == "swamped":
            suits = winner == commonest != labels[0]
        else:
            suits = winner != commonest and (winner == labels[0]) == (d.case == "steady")
        if suits and winner is not None and len(set(labels)) == d.classes:
            return labels
    raise Unfair(f"the labels can make the case {d.case}")


def refusal(w: Working) -> str | None:
    if any(len(point) != len(w["query"]) for point in w["points"]):
        return (
            f"The query has {len(w['query'])} values, and so must every row of points. "
            "Put commas within a row and semicolons between rows."
        )
    if w["k"] > len(w["points"]):
        return f"k is {w['k']}, but there are only {len(w['points'])} points."
    if len(set(w["distance"])) < len(set(w.evaluate(SQUARES.expr))):
        return "Two distances differ too little to be ranked. Give the points with fewer digits."
    return None


# Squared distances rank the points alike, so a question on winners alone cannot catch them.
_SAME_ORDER = "root-omitted"

TYPE = Computed(
    methods={"": METHOD},
    cases={
        "k-matters": Case(excused=(_SAME_ORDER,)),
        "swamped": Case(excused=(_SAME_ORDER, "whole-table-counted")),
        "steady": Case(excused=(_SAME_ORDER, "nearest-neighbor-only")),
    },
    draw=draw,
    refusal=refusal,
    example='--points "1,2;3,1;4,4;0,0" --labels A,B,B,A --query 2,2 --k 3',
)
