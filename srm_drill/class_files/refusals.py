"""Refusals that several readers give."""

from srm_drill.core import limits
from srm_drill.core.errors import DrillError


def too_many_cells(name: str) -> DrillError:
    return DrillError(
        f"{name} spans more than the limit of {limits.CELLS // 10**6} million cells. "
        "If the table is smaller, delete the stray cells far below it or to its right."
    )


def damaged(name: str) -> DrillError:
    return DrillError(f"{name} is damaged or incomplete. Download or save it again.")


def unpacks_too_large(name: str, most_bytes: int = 0) -> DrillError:
    megabytes = (most_bytes or limits.UNPACKED_BYTES) // 10**6
    return DrillError(f"{name} unpacks to more than the limit of {megabytes:,} MB.")
