"""Exact numbers, formulas, document nodes and the drill record. Knows no problem type."""
