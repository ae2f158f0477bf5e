"""What SymPy does: exact keys, steps solved from an equation, and proofs of checks."""
