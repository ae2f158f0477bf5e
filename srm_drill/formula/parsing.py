"""Reading a formula. Python's parser finds its structure, and nothing in it is ever run."""

import ast
import re
import warnings
from functools import cache, lru_cache

from srm_drill.core import limits
from srm_drill.core.errors import did_you_mean
from srm_drill.core.exact import fraction
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.expression import IT, Expr
from srm_drill.formula.operations import OPERATIONS

_SIGNS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Div: "divide",
    ast.Pow: "power",
    ast.MatMult: "matrix_product",
    ast.USub: "negate",
    ast.Not: "opposite",
    ast.Eq: "equal",
    ast.NotEq: "unequal",
    ast.Lt: "less",
    ast.LtE: "at_most",
    ast.Gt: "greater",
    ast.GtE: "at_least",
    ast.In: "contains",
}
_OF_TWO = {"max": "larger", "min": "smaller"}
_FORMS = {
    "repeat": "repeat(n, formula)",
    "running": "running(start, [formula for item in list])",
    "until": "until(draw, condition on it)",
}
_PASTED = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "’": "'", "‘": "'"})
# Outside quotes: powers, and the names that Python keeps for itself but statistics needs.
_RESPELT = re.compile(r"('[^']*'|\"[^\"]*\")|(\^)|\b(lambda|class|from|return|yield|pass|del)\b")
# How a formula is written on paper, and what to write here. The first that is found is told.
_HABITS = (
    (r"\d\s*%(?!\s*[\w(])", "Write a percentage as a decimal, such as 0.05"),
    (r"%", "Write a remainder as mod(x, m)"),
    (r"!(?!=)", "Write k! as factorial(k)"),
    (r"[$€£]", "Leave out the currency sign"),
    (r"[{}]", "Write names with no braces, and group with round brackets"),
    (r"^[^=(]*[\w)\]]\s*(?<![=!<>])=(?!=)", "Write == for equals; a step's `is` has no left side"),
    (r"\)\s*(?!if|else|for|in|and|or|not)[\w(]|\b\d+[(a-df-z]", "Put * between factors"),
    (r"", "Check its brackets, put * between factors, and write == for equals"),
)
_NO_OPERATION = " docs/operations.md lists them. To multiply, put * before the bracket"
_SEE_ALSO = {"log": ". The natural logarithm is ln(x)"}
_DECIMAL = re.compile(r"(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][+-]?[0-2]?\d)?", re.ASCII)


@lru_cache(maxsize=16_384)
def parse(text: str) -> Expr:
    if len(text) > limits.FORMULA_CHARACTERS:
        raise FormulaError(f"a formula can have at most {limits.FORMULA_CHARACTERS:,} characters")
    plain = " ".join(text.translate(_PASTED).split())
    source = _RESPELT.sub(lambda found: found[1] or ("**" if found[2] else f"{found[3]}_"), plain)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise FormulaError(f"{plain[:60]!r} is not a formula. {_advice(plain)}") from None
    return _Reader(source).read(tree.body, 0)


def _advice(text: str) -> str:
    return next(advice for habit, advice in _HABITS if re.search(habit, text))


@cache
def _parameters(call: str) -> dict[str, str]:
    """Each argument's name, with its default or with nothing."""
    listed = call.partition("(")[2].rstrip(")")
    return {
        name: default for name, _, default in (p.partition("=") for p in listed.split(", ") if p)
    }


def _name(identifier: str) -> str:
    return identifier.rstrip("_").replace("_", "-")


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source.encode()

    def text_of(self, node: ast.expr) -> str:
        return self.source[node.col_offset : node.end_col_offset].decode()

    def read(self, node: ast.expr, depth: int) -> Expr:
        if depth > limits.FORMULA_DEPTH:
            raise FormulaError(f"a formula can nest at most {limits.FORMULA_DEPTH} deep")

        def of(op: str, *args: ast.expr, text: str = "") -> Expr:
            return Expr(op, tuple(self.read(arg, depth + 1) for arg in args), text)

        match node:
            case ast.Name():
                return Expr("name", text=_name(node.id))
            case ast.Constant(value=str(word)):
                return Expr("constant", text=word, value=word)
            case ast.Constant() if _DECIMAL.fullmatch(written := self.text_of(node)):
                return Expr("constant", text=written, value=fraction(written))
            case ast.BinOp() if type(node.op) in _SIGNS:
                return of(_SIGNS[type(node.op)], node.left, node.right)
            case ast.UnaryOp() if type(node.op) in _SIGNS:
                return of(_SIGNS[type(node.op)], node.operand)
            case ast.BoolOp():
                return of("and" if isinstance(node.op, ast.And) else "or", *node.values)
            case ast.Compare(ops=[ast.NotIn()], comparators=[items]):
                return Expr("opposite", (of("contains", node.left, items),))
            case ast.Compare() if all(type(sign) in _SIGNS for sign in node.ops):
                sides = of("", node.left, *node.comparators).args
                links = [Expr(_SIGNS[type(s)], sides[at : at + 2]) for at, s in enumerate(node.ops)]
                return Expr("and", tuple(links)) if links[1:] else links[0]
            case ast.IfExp():
                return of("if", node.test, node.body, node.orelse)
            case ast.List():
                return of("list", *node.elts)
            case ast.Subscript(slice=ast.Tuple(elts=[row, column])):
                return Expr("item", (of("item", node.value, row), self.read(column, depth + 1)))
            case ast.Subscript():
                return of("item", node.value, node.slice)
            case ast.ListComp(generators=[loop]) | ast.GeneratorExp(generators=[loop]) if (
                isinstance(loop.target, ast.Name) and len(loop.ifs) < 2 and not loop.is_async
            ):
                return of("each", loop.iter, node.elt, *loop.ifs, text=_name(loop.target.id))
            case ast.Call(func=ast.Name(id=name)):
                named = of("", *(keyword.value for keyword in node.keywords)).args
                keywords = dict(zip([k.arg or "" for k in node.keywords], named, strict=True))
                return _call(name, of("", *node.args).args, keywords)
        written = re.sub(r"_\b", "", self.text_of(node).replace("**", "^"))
        raise FormulaError(f"a formula cannot hold {written[:60]!r}. {_advice(written)}")


def _call(name: str, args: tuple[Expr, ...], keywords: dict[str, Expr]) -> Expr:
    if name in _FORMS:
        return _form(name, args, keywords)
    name = _OF_TWO.get(name, name) if len(args) == 2 else name
    if name not in OPERATIONS:
        known = [*(other for other, entry in OPERATIONS.items() if entry.about), *_FORMS]
        advice = did_you_mean(name, known, _NO_OPERATION)
        raise FormulaError(f"there is no operation {name[:40]}.{advice}")
    call = OPERATIONS[name].call
    later = list(_parameters(call).items())[len(args) :]
    is_short = any(not default and parameter not in keywords for parameter, default in later)
    if is_short or len(args) > len(_parameters(call)) or keywords.keys() - dict(later).keys():
        raise FormulaError(f"{name} is written {call}{_SEE_ALSO.get(name, '')}")
    return Expr(name, (*args, *(keywords.get(p) or parse(default) for p, default in later)))


def _form(name: str, args: tuple[Expr, ...], keywords: dict[str, Expr]) -> Expr:
    if len(args) == 2 and not keywords:
        first, second = args
        if name == "repeat":
            return Expr("each", (Expr("sequence", (parse("1"), first)), second), " ")
        if name == "until":
            return Expr("until", args, IT)
        if second.op == "each" and len(second.args) == 2:
            return Expr("running", (*second.args, first), second.text)
    raise FormulaError(f"{name} is written {_FORMS[name]}")
