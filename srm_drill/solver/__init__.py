"""The statistics as formulas, and their exact evaluation in SymPy."""
