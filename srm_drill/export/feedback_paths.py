"""Where each student's feedback goes."""

from collections import Counter

from srm_drill.core.files import file_stem
from srm_drill.export.job import sheet_stem
from srm_drill.grading.results import ClassResults

# The folder of each student's PDF, and the stem of the one to print.
FEEDBACK = "results/feedback"


def feedback_paths(results: ClassResults) -> dict[str, str]:
    """By each result's key. Namesakes who share a sheet are told apart by id, or else by number."""
    stems = {result.key: sheet_stem(result.sheet) for result in results.sheets}
    uses = Counter(stem.casefold() for stem in stems.values())
    taken: Counter[str] = Counter()
    paths = {}
    for key, stem in stems.items():
        if uses[stem.casefold()] > 1:
            stem += f"-{file_stem(key.partition('/')[2])}"
        taken[stem.casefold()] += 1
        number = taken[stem.casefold()]
        paths[key] = f"{FEEDBACK}/{stem}{f'_{number}' * (number > 1)}.pdf"
    return paths
