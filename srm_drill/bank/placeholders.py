"""What stands between a placeholder's braces: a name, or a formula, and perhaps a format."""

import re
from functools import lru_cache
from typing import NamedTuple

from srm_drill.formula.expression import Expr
from srm_drill.formula.parsing import parse

# In the wording of a part that is about one item of a list, or one cell of a matrix.
ITEM_PLACEHOLDERS = ("each", "each-name", "across", "across-name")
# There, in a formula, the item's position.
EACH = "each"
CLASS_PLACEHOLDERS = ("classes", "first", "second")
# In a question that quotes statements.
SUBJECT = "subject"
_PLACEHOLDER = re.compile(r"\s*(?:([a-z][a-z0-9-]*)|(.*?))\s*(?::(%|[0-8]|point))?", re.DOTALL)


class Reference(NamedTuple):
    # One of these two is set.
    name: str
    formula: Expr | None
    # "%", a number of decimals, or "point" for coordinates.
    format: str

    @property
    def names(self) -> frozenset[str]:
        return self.formula.names - {EACH} if self.formula else frozenset((self.name,))


@lru_cache(maxsize=4096)
def read_placeholder(text: str) -> Reference:
    name, formula, format_ = _PLACEHOLDER.fullmatch(text).groups()  # type: ignore[union-attr]
    return Reference(name or "", None if name else parse(formula), format_ or "")
