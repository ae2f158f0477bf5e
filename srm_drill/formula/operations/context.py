"""What a problem's story and axes say. Draws, figures and wording can use these; steps cannot."""

from srm_drill.formula.operation import Operation

ENTRIES = (
    Operation(
        "story(name)",
        "",
        lambda context, name: context.from_story(name),
        "A number, word or list of the story, as in `story('spread')`",
        needs_context=True,
    ),
    Operation(
        "labels(axis)",
        ". -> ?",
        lambda context, axis: tuple(context.labels(axis)),
        "The short label of each item of an axis, as in `labels('class')`; not in a draw",
        needs_context=True,
    ),
    Operation(
        "names(axis)",
        ". -> ?",
        lambda context, axis: tuple(context.names(axis)),
        "Their names in the story; not in a draw",
        needs_context=True,
    ),
    Operation(
        "titles(axis)",
        ". -> ?",
        lambda context, axis: tuple(context.titles(axis)),
        "Both together, as in “B (fraudulent)”; not in a draw",
        needs_context=True,
    ),
)
