"""Neutral document nodes, and the notation in which a bank writes them."""
