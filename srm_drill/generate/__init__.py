"""From a bank and a recipe to seeded, fair sheets."""
