"""Figures as an author specifies them, drawn with a few marks that every renderer knows."""

from srm_drill.document.figures.drawing import draw
from srm_drill.document.figures.spec import FigureSpec, formulas, is_solution_only, texts

__all__ = ["FigureSpec", "draw", "formulas", "is_solution_only", "texts"]
