"""The formula sheet. Its formulas are the types' own steps, so they agree with the keys."""

from collections.abc import Iterator

from srm_drill.bank.bank import Bank
from srm_drill.bank.content import FormulaGroup, FormulaPick
from srm_drill.bank.problem_type import CLASSES
from srm_drill.bank.variant import applies, given_names, variant_of
from srm_drill.compose.course import FormulaPage, Section
from srm_drill.compose.formulas import Bound, InSymbols, Unwritable, Written, as_written, bracketed
from srm_drill.document.markup import filled
from srm_drill.document.nodes import Block, Equations, Math, Paragraph, row, sign
from srm_drill.formula.expression import Expr
from srm_drill.formula.operation import PRODUCT, SUM
from srm_drill.formula.parsing import parse


def formula_page(bank: Bank, topic: str) -> FormulaPage:
    groups = bank.formula_groups(topic)
    sections = (Section(group.heading, tuple(_blocks(bank, group))) for group in groups)
    headings = {_type_of(g, pick): g.heading for g in reversed(groups) for pick in g.formulas}
    return FormulaPage(bank.topics[topic].title, tuple(sections), headings)


def _type_of(group: FormulaGroup, pick: FormulaPick) -> str:
    return pick.step.rpartition("/")[0] or group.type


def _blocks(bank: Bank, group: FormulaGroup) -> Iterator[Block]:
    yield Paragraph(filled(group.where))
    for pick in group.formulas:
        # An instructor may have changed the type so that the step is gone.
        if math := picked_formula(bank, group, pick):
            yield from (Paragraph(filled(pick.label)), Equations((math,)))


def picked_formula(bank: Bank, group: FormulaGroup, pick: FormulaPick) -> Math | None:
    writer = _ForAnyValues(bank, group, pick)
    return writer.equation() if writer.step in writer.method.formulas else None


class _ForAnyValues(InSymbols):
    """No problem is drawn. The pick's label says which items and which branch are meant."""

    def __init__(self, bank: Bank, group: FormulaGroup, pick: FormulaPick) -> None:
        kind, step = bank.problem_type(_type_of(group, pick)), pick.step.rpartition("/")[2]
        case = kind.drawn_cases.get(pick.case) or next(iter(kind.drawn_cases.values()))
        names = {*given_names(kind, case), *(n for n, g in kind.givens.items() if g.default)}
        given = dict.fromkeys(names, "") | pick.words
        variant = variant_of(
            kind, {n: v for n, v in given.items() if applies(kind.givens[n].when, given)}
        )
        super().__init__(variant.method, step)
        self.type, self.branch = variant.type, pick.branch
        self.own = {parse(part): text for part, text in (group.symbols | pick.symbols).items()}

    def symbol_of(self, name: str) -> str:
        entries = (self.type.steps.get(name), self.type.givens.get(name))
        usual = next((e.symbol for e in entries if e and e.symbol), "C" * (name == CLASSES))
        return self.own.get(Expr("name", text=name), usual)

    def is_written_out(self, name: str) -> bool:
        return name in self.method.formulas

    def holds(self, condition: Expr, bound: Bound) -> bool:
        if self.branch is None:
            raise Unwritable
        return self.branch

    def write(self, expr: Expr, bound: Bound) -> Written:
        op, args = expr.op, expr.args
        if text := self.own.get(expr):
            return as_written(text)
        if op == "picked":
            return self.write(args[0], bound)
        if op == "each":
            return super().write(Expr(op, args[:2], expr.text), bound)
        if (
            op == "list"
            and [a.op for a in args] == ["subtract", "add"]
            and args[0].args == args[1].args
        ):
            center, margin = (self.write(arg, bound) for arg in args[0].args)
            return row(center[0], sign("±"), bracketed(margin, PRODUCT)), SUM
        return super().write(expr, bound)
