"""The question bank: its shapes, its files and recipes."""
