"""Matrices."""

from collections.abc import Callable
from operator import mul
from typing import Any

from srm_drill.core import limits
from srm_drill.core.exact import Fraction, fraction
from srm_drill.document.nodes import Math, Script, number, row, sign
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.operation import POWER, PRODUCT, WHOLE, Notation, Operation, function
from srm_drill.formula.operations.lists import place_of, total
from srm_drill.formula.values import DIGITS, Value, as_decimal, comparable, lengths, near, whole


def _transposed(matrix: Value) -> Value:
    return tuple(zip(*matrix, strict=True))


def _small(size: int) -> range:
    if not 1 <= size <= limits.MATRIX_ORDER:
        raise FormulaError(f"a square matrix can have 1 to {limits.MATRIX_ORDER} rows")
    return range(size)


def _product(left: Value, right: Value) -> Value:
    if lengths(left)[1:]:
        if len(left) * len(right) * max(lengths(right)[1:], default=1) > limits.FORMULA_WORK:
            raise FormulaError("these matrices are too large to multiply")
        return tuple([_product(one, right) for one in left])
    if lengths(right)[1:]:
        return tuple([_product(left, column) for column in _transposed(right)])
    return total(tuple(map(mul, left, right)))


def _inverse(matrix: Value) -> Value:
    """By Gauss-Jordan elimination, so that SymPy's inverse is a check on it."""
    size = _small(len(matrix))
    rows = [[*map(near, matrix[i]), *(Fraction(i == j) for j in size)] for i in size]
    for at in size:
        pivot = max(size[at:], key=lambda i: abs(rows[i][at]))
        if not comparable((rows[pivot][at],))[0]:
            raise FormulaError("a matrix has no inverse, since its columns depend on one another")
        rows[at], rows[pivot] = rows[pivot], rows[at]
        lead = rows[at] = [value / rows[at][at] for value in rows[at]]
        for i in size:
            if i != at and (factor := rows[i][at]):
                rows[i] = [value - factor * one for value, one in zip(rows[i], lead, strict=True)]
    return tuple(tuple(values[len(size) :]) for values in rows)


def _exact_inverse(sympy: Any, matrix: Value) -> Value:
    if not all(value.is_Rational for values in matrix for value in values):
        return None
    over_rationals = sympy.Matrix(matrix).to_DM(sympy.QQ)
    return tuple(map(tuple, over_rationals.inv().to_Matrix().tolist()))


def _least_squares(design: Value, y: Value, inverse: Callable[[Value], Value] = _inverse) -> Value:
    columns = _transposed(design)
    inverted = inverse(_product(columns, design))
    return inverted and _product(inverted, _product(columns, y))


def _ordered(pairs: list[tuple[Value, list[Value]]]) -> list[tuple[Value, Value]]:
    """The largest eigenvalue first, and each vector with its first entry that is not 0 positive."""
    pairs.sort(key=lambda pair: -near(pair[0]))
    signs = [next(one for one in comparable(vector) if one) > 0 for _, vector in pairs]
    return [
        (value, tuple(entry if is_up else -entry for entry in vector))
        for (value, vector), is_up in zip(pairs, signs, strict=True)
    ]


def _eigen(matrix: Value) -> list[tuple[Value, Value]]:
    import mpmath

    size = _small(len(matrix))
    if matrix != _transposed(matrix):
        raise FormulaError("only a symmetric matrix has its eigenvectors found")
    with mpmath.workdps(DIGITS):
        entries = [[str(as_decimal(near(value))) for value in values] for values in matrix]
        values, vectors = mpmath.eigsy(mpmath.matrix(entries))
        return _ordered(
            [(fraction(str(values[j])), [fraction(str(vectors[i, j])) for i in size]) for j in size]
        )


def _exact_eigen(sympy: Any, matrix: Value, part: int) -> Value:
    # Past two rows the closed forms are too long to be of use, and a diagonal matrix needs none.
    if len(matrix) != 2 or not matrix[0][1] or not all(v.is_Rational for r in matrix for v in r):
        return None
    found = sympy.Matrix(matrix).eigenvects()
    pairs = [(value, list(vectors[0] / vectors[0].norm())) for value, _, vectors in found]
    return tuple(pair[part] for pair in _ordered(pairs))


def _raised(script: Math) -> Notation:
    return Notation(lambda base: Script(base, script, raised=True), POWER, (WHOLE,))


def _diagonal_matrix(values: Value) -> Value:
    size = _small(len(values))
    return tuple(tuple(values[i] if i == j else 0 for j in size) for i in size)


ENTRIES = (
    Operation(
        "matrix_product(a, b)",
        "n, n -> . | r c, c -> r | r, r c -> c | r n, n c -> r c",
        _product,
        "",
        Notation(row, PRODUCT, (PRODUCT,)),
        cost=10,
    ),
    Operation(
        "transposed(m)",
        "r c -> c r",
        _transposed,
        "With rows for columns. `transposed([x, y])` has the lists x and y as its columns",
        Notation(lambda m: row(m, sign("′")), POWER, (WHOLE,)),
    ),
    Operation(
        "inverse(m)",
        "n n -> n n",
        _inverse,
        "The inverse",
        _raised(row(sign("−"), number("1"))),
        _exact_inverse,
        cost=100,
    ),
    Operation(
        "least_squares(design, y)",
        "r c, r -> c",
        _least_squares,
        "The coefficients (X′X)⁻¹X′y",
        exact=lambda s, x, y: _least_squares(x, y, lambda m: _exact_inverse(s, m)),
        cost=30,
    ),
    Operation(
        "column(m, j)",
        "r c, . -> r",
        lambda m, j: tuple([values[place_of(values, j)] for values in m]),
        "Column j",
    ),
    Operation(
        "diagonal(m)",
        "n n -> n",
        lambda m: tuple([values[at] for at, values in enumerate(m)]),
        "The diagonal, as a list",
        function("diag"),
    ),
    Operation("diagonal_matrix(x)", "n -> n n", _diagonal_matrix, "With x on its diagonal"),
    Operation(
        "identity(n)",
        ". -> ? ?",
        lambda n: _diagonal_matrix([1 for _ in _small(whole(n))]),
        "The identity matrix",
    ),
    Operation(
        "eigenvalues(m)",
        "n n -> ?",
        lambda m: tuple(value for value, _ in _eigen(m)),
        "Of a symmetric matrix, the largest first",
        exact=lambda s, m: _exact_eigen(s, m, 0),
        cost=500,
    ),
    Operation(
        "eigenvectors(m)",
        "n n -> ? n",
        lambda m: tuple(vector for _, vector in _eigen(m)),
        "A row for each of those, of unit length and starting positive",
        exact=lambda s, m: _exact_eigen(s, m, 1),
        cost=500,
    ),
)
