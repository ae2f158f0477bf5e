"""A bank's files as release 0.1 had them, brought to the present shapes.

There, a type's file held only wording, so a step or a case was just its text.
"""

from collections.abc import Callable
from typing import Any

from srm_drill.bank.toml_file import Table

_LESSONS = {"voting": "neighbor-votes", "weights": "class-weights"}
_TEXT_OF = {"steps": "why", "cases": "about"}


def upgraded(name: str, table: Table, built_in: Callable[[str], Table]) -> Table:
    """The table of the file `name`. What is already in the present shape is left as it is."""
    if name == "statements.toml":
        return {key: _statement(entry) for key, entry in table.items()}
    if name.startswith("types/") and (base := built_in(name)):
        return _type(table, base)
    return table


def _statement(entry: Any) -> Any:
    if not isinstance(entry, dict):
        return entry
    entry = {"ideas" if key == "topics" else key: value for key, value in entry.items()}
    if str(entry.get("source")) in _LESSONS:
        lesson = _LESSONS[entry.pop("source")]
        entry |= {"topic": "class-imbalance", "lesson": lesson}
    return entry


def _type(table: Table, base: Table) -> Table:
    table = {key: value for key, value in table.items() if key != "source"}
    for field, text_key in _TEXT_OF.items():
        if isinstance(entries := table.get(field), dict):
            table[field] = {
                name: {text_key: entry} if isinstance(entry, str) else entry
                for name, entry in entries.items()
            }
    if "row-heading" in table and "row" in base.get("axes", ()):
        table["axes"] = {"row": {"noun": table.pop("row-heading")}}
    if isinstance(table.get("figure"), dict) and "chart" in base.get("figures", ()):
        table["figures"] = {"chart": _figure(table.pop("figure"), base["figures"]["chart"])}
    if isinstance(forms := table.get("forms"), dict):
        table["forms"] = {
            name: _type(form, base) if isinstance(form, dict) else form
            for name, form in forms.items()
        }
    return table


def _figure(old: Table, base: Table) -> Table:
    new = {key: value for key, value in old.items() if key not in ("axes", "series")}
    first, *others = base["layers"]
    if first["kind"] == "line" and isinstance(axes := old.get("axes"), list | tuple):
        new |= {name: {"title": title} for name, title in zip("xy", axes, strict=False)}
    if first["kind"] == "bars" and "series" in old:
        new["layers"] = [{**first, "names": old["series"]}, *others]
    return new
