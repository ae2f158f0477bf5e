"""Formulas as data: parsing, operations, and a problem's method."""
