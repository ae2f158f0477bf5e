"""Every operation that a formula can call, by name.

A record names the operations that it needs, so none of them may ever change its meaning.
"""

from srm_drill.formula.operations import (
    arithmetic,
    clusters,
    context,
    distributions,
    lists,
    matrices,
    picks,
    residual_patterns,
    samplers,
    tree_samplers,
    trees,
    vote_samplers,
)

GROUPS = (
    arithmetic,
    lists,
    picks,
    matrices,
    residual_patterns,
    clusters,
    distributions,
    trees,
    context,
    samplers,
    vote_samplers,
    tree_samplers,
)
OPERATIONS = {entry.name: entry for group in GROUPS for entry in group.ENTRIES}
