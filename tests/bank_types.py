"""The built-in types, for tests that run over them."""

from srm_drill.bank.bank import Bank

BANK = Bank()
ALL_TYPES = list(BANK.headings)
COMPUTED_TYPES = [name for name, heading in BANK.headings.items() if not heading.poses]
# The 16 of the first release, which serve where a test is not about the types themselves.
FIRST_TYPES = [
    *("ordinary-vote", "tie-break", "nearest-neighbors", "weighted-vote", "prior-adjustment"),
    *("sampling-design", "prior-and-cost", "break-even-prevalence", "break-even-weight"),
    *("fewest-neighbors", "balanced-weights", "weighted-loss", "weighted-output"),
    *("justify-adjustment", "statements", "find-the-error"),
]
problem_type = BANK.problem_type
