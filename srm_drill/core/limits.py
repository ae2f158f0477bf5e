"""Sizes past which a command refuses at once. docs/formats.md lists them for users."""

SHEETS = 20_000
PROBLEMS_PER_SHEET = 200
PROBLEMS_PER_DRILL = 500_000
# More would make quiz.html too large to send, for versions that no student would reach.
QUIZ_PROBLEMS = 10_000
CLASSES = 8
# In characters, since students type it.
CLASS_NAME = 40
TABLE_ROWS = 200
GIVEN_DIGITS = 30
COMMON_DENOMINATOR_DIGITS = 1000
# More columns than this do not fit across a page.
PREDICTORS = 6
FILE_BYTES = 50_000_000
UNPACKED_BYTES = 500_000_000
# For a scanner's PDF, a photo, or the scans in a zip together.
SCAN_BYTES = 4_000_000_000
SCAN_PAGES = 5000
SCAN_PIXELS = 64_000_000
CELLS = 20_000_000
ANSWER_CHARACTERS = 200
ANSWER_EXPONENT = 30
# A type's formulas: their text, their nesting, a list, a square matrix, and the operations of one.
FORMULA_CHARACTERS = 2000
FORMULA_DEPTH = 60
FORMULA_LIST = 2000
MATRIX_ORDER = 12
FORMULA_WORK = 400_000
# The parts of one problem, which are lettered from a to zz.
PARTS = 702
PINNED_STATEMENTS = 3
