"""Rosters, answer tables and gradebooks, in and out."""
