"""Why an answer waits for the instructor, in the words that the review page shows."""

HIDDEN = "not all of it shows"
SEVERAL = "more than one bubble"
FAINT = "a faint mark or an erasure"
STRAY = "writing around the bubbles"
CROSSED_OUT = "may be crossed out"
UNCLEAR = "unclear handwriting"
OTHER_NUMBER = "neither the key nor a named mistake"
COPIES_DIFFER = "two pictures of the page differ"
NEAR_THE_KEY = "one character away from the key"
NO_ANSWER = "not an answer to this part"
PAGE_MISSING = "page missing"
ID_UNCLEAR = "the id is not clearly filled in"
ID_MISSING = "no id is filled in"
ID_TWICE = "another copy of this page has the same id"
# A better picture settles these; the others are about the paper itself.
OF_THE_PICTURE = frozenset({HIDDEN, UNCLEAR, PAGE_MISSING})
