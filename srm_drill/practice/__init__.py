"""The terminal quiz and its history."""
