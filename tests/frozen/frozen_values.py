"""Comparing what a later release gives with what an earlier one saved."""


def as_far_as(old, new):
    """`new`, less any fields that later releases have added to those of `old`."""
    if isinstance(old, dict):
        return {name: as_far_as(old[name], new[name]) for name in old}
    if isinstance(old, list):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new
