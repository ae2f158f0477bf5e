"""The class report's tables and charts, as HTML that report.css draws.

Charts are text with bars beside it, so that they reflow on a phone and can be read aloud.
"""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from srm_drill.core.errors import counted

# Below this, a problem hardly tells strong students from weak ones.
_LOW_DISCRIMINATION = 0.2


def figure(value: float, places: int = 0) -> str:
    """To `places` decimals, or else to one unless it is a zero."""
    text = f"{value:z,.{places}f}" if places else f"{value:z,.1f}".removesuffix(".0")
    return text.replace("-", "−")


def percent(share: float) -> str:
    return f"{share:.0%}"


def with_note(html: str, note_html: str) -> str:
    return f"{html} <small>{note_html}</small>"


def tiles(figures: Iterable[tuple[str, str, str]]) -> str:
    """Headline figures, each as its name, its value and a note."""
    items = (f"<div><dt>{name}</dt><dd>{with_note(*value)}</dd></div>" for name, *value in figures)
    return f'<dl class="tiles">{"".join(items)}</dl>'


def histogram(bands: Sequence[int]) -> str:
    width, tallest = 100 // len(bands), max(bands)
    columns, spoken = [], []
    for at, count in enumerate(bands):
        low = at * width
        columns.append(
            f'<div><b>{count or ""}</b><i style="--size:{count / tallest:.3f}"></i>'
            f"<span>{low}</span></div>"
        )
        if count:
            high = "100%" if at == len(bands) - 1 else f"under {low + width}%"
            spoken.append(f"{low}% to {high}, {counted(count, 'sheet')}")
    return (
        f'<figure><div class="histogram" role="img" aria-label="Scores: {"; ".join(spoken)}.">'
        f"{''.join(columns)}</div><figcaption>Sheets by score, in percent</figcaption></figure>"
    )


def bar(share: float, text: str) -> str:
    return _bar(text, 0, min(1, share), "")


def signed_bar(correlation: float | None) -> str:
    """A bar to the left or right of a middle line."""
    if correlation is None:
        return '<span class="bar"><b>n/a</b></span>'
    start, size = (1 + min(0, correlation)) / 2, abs(correlation) / 2
    kind = "signed low" if correlation < _LOW_DISCRIMINATION else "signed"
    return _bar(figure(correlation, 2), start, size, kind)


def _bar(text: str, start: float, size: float, kind: str) -> str:
    return (
        f'<span class="bar {kind}"><b>{text}</b>'
        f'<span><i style="--start:{start:.3f};--size:{size:.3f}"></i></span></span>'
    )


def table(
    caption: str, headings: Sequence[str], groups: Mapping[str, Iterable[Sequence[str]]]
) -> str:
    """Rows of HTML cells, under each group's name unless that is empty."""
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    bodies = []
    for name, rows in groups.items():
        span = f'<tr><th scope="rowgroup" colspan="{len(headings)}">{escape(name)}</th></tr>'
        lines = (
            f'<tr><th scope="row">{first}</th>{"".join(f"<td>{cell}</td>" for cell in rest)}</tr>'
            for first, *rest in rows
        )
        bodies.append(f"<tbody>{span if name else ''}{''.join(lines)}</tbody>")
    return f'<table aria-label="{caption}"><thead><tr>{head}</tr></thead>{"".join(bodies)}</table>'
