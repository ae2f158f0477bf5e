"""Statements whose labels a small computation can check.

Each function yields statement ids with the truth that it computes. A counterexample settles a
claim; an identity or a tendency is checked on seeded data.
"""

from . import glm, regression, series, trees, unsupervised

FACTS = [facts for topic in (regression, glm, series, trees, unsupervised) for facts in topic.FACTS]
