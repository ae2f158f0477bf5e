"""The ways in which a formula can fail."""


class FormulaError(ArithmeticError):
    """A formula that cannot be read or worked out. The message is a clause, with no full stop."""


class DividesByZero(FormulaError):
    """The formula applies, but these numbers leave its value undefined."""


class DoesNotArise(FormulaError):
    """The formula says itself, by `only`, that it has no meaning for these numbers."""
