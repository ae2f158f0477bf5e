"""A dendrogram, from the table of its fusions."""

from math import ceil

from msgspec.structs import replace

from srm_drill.document.figures.axes import numeric_axis, size
from srm_drill.document.figures.reader import Reader, number_text, number_texts
from srm_drill.document.figures.spec import FigureSpec
from srm_drill.document.nodes import Axis, Figure, Label, Mark, Segments, text_cells

_MOST_POINTS = 30


def dendrogram(reader: Reader, spec: FigureSpec) -> Figure:
    rows = reader.rows("merges", 3)
    count = len(rows) + 1
    if not 2 <= count <= _MOST_POINTS:
        reader.fail("merges", f"must join from 2 to {_MOST_POINTS} points")
    # The points of each cluster that is not yet fused, in the order drawn.
    members = {number: [number] for number in range(1, count + 1)}
    fusions = []
    for number, (a, b, _) in enumerate(rows, count + 1):
        if a == b or a not in members or b not in members:
            reader.fail("merges", f"must join two unfused clusters in row {number - count}")
        fusions.append((members.pop(int(a)), members.pop(int(b))))
        members[number] = [*fusions[-1][0], *fusions[-1][1]]
    (order,) = members.values()
    names = reader.names("labels", count) or [str(at + 1) for at in range(count)]
    heights = [float(row[2]) for row in rows]
    texts = number_texts([row[2] for row in rows], reader.places(), inexact=2)
    are_written = reader.flag("heights", True)

    tops = {point: (float(at), 0.0) for at, point in enumerate(order)}
    marks: list[Mark] = []
    for at, ((a, b, _), height) in enumerate(zip(rows, heights, strict=True)):
        left, right = tops[int(a)], tops[int(b)]
        marks.append(Segments((left, (left[0], height), (right[0], height), right)))
        marks += [Label(right[0], height, texts[at], (1, 0))] * are_written
        tops[count + 1 + at] = (left[0] + right[0]) / 2, height
    cuts = [float(cut) for cut in reader.numbers("cut")] if reader.shows(spec.cut_in) else []
    for cut in cuts:
        marks.append(Segments(((-0.5, cut), (count, cut)), "dashed", number_text(cut)))

    columns, cells = size(reader)
    written = max(map(len, texts)) + 2 if are_written else 0
    step = ceil(max(written, max(map(text_cells, names)) + 1, min(columns // (count + 1), 8)) / 2)
    ticks = tuple((float(at), names[point - 1]) for at, point in enumerate(order))
    y = numeric_axis(reader, "y", [0, *heights, *cuts], cells, from_zero=True)
    y = replace(y, title=y.title or "Height", apart=tuple(sorted({0, *heights, *cuts})), gap=0.3)

    def spoken(points: list[int]) -> str:
        return ", ".join(names[point - 1] for point in points)

    sentences = [
        f"Leaves from left to right: {spoken(order)}.",
        *(
            f"At height {text}, {{{spoken(a)}}} joins {{{spoken(b)}}}."
            for (a, b), text in zip(fusions, texts, strict=True)
        ),
        *(f"A dashed line is at height {number_text(cut)}." for cut in cuts),
    ]
    return Figure(
        " ".join(sentences),
        Axis(-0.5, count, step * (2 * count + 1), ticks=ticks, drawn=False, fixed=True),
        y,
        tuple(marks),
        grid=not are_written,
        as_text=tuple(sentences),
    )
