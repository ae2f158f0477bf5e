"""The part of the contract that is about the 16 types of the first release."""

from fractions import Fraction

import vote_oracle

from srm_drill.compose.question import question
from srm_drill.compose.solution import solution
from srm_drill.document.nodes import Equations, Paragraph
from srm_drill.render.plain import plain


def check_numbers_fit_the_story(exercise):
    given, listed = exercise.problem.given, exercise.story.classes
    places = [[kind.name for kind in listed].index(name) for name in exercise.problem.names]
    population = vote_oracle.numbers(given.get("target") or given.get("class-counts") or ())
    for share, place in zip(vote_oracle.shares(population), places, strict=False):
        low, high = listed[place].share
        assert low <= float(share) <= high
    if "counts" in given and "weights" in given:
        weights = vote_oracle.numbers(given["weights"])
        by_cost = [weight for _, weight in sorted(zip(places, weights, strict=True))]
        assert by_cost == sorted(set(by_cost))


def check_vote_key(exercise, key):
    check_numbers_fit_the_story(exercise)
    for part in key["parts"]:
        expected = vote_oracle.answer(key, part)
        if isinstance(expected, list):
            assert part["exact"] == expected
            assert (len(expected) > 1) == (part["asks"] in exercise.type.cases[key["case"]].ties)
            continue
        assert part["shown"] == vote_oracle.four_decimals(expected)
        assert expected == 0 or expected >= 0.001
        if isinstance(expected, Fraction):
            assert Fraction(part["exact"]) == expected
            assert (expected * 10_000).denominator != 2
    if key["type"] == "nearest-neighbors":
        printed = sorted(float(part["shown"]) for part in key["parts"][:-1])
        assert printed[int(key["given"]["k"]) - 1] < printed[int(key["given"]["k"])]


def check_vote_choice(exercise, key, right):
    options, about = key["parts"][0]["options"], key["parts"][0]["about"]
    if len(about) == 1:
        check_numbers_fit_the_story(exercise)
        values = [Fraction(option) for option in options]
        assert values == sorted(values)
        assert values[0] >= 0
        expected = vote_oracle.answer(key, about[0])
        assert Fraction(right) == Fraction(vote_oracle.four_decimals(expected))
        assert values[-1] <= 1 or about[0]["asks"] not in ("fraction", "probability", "prevalence")
        assert values[-1] <= int(key["given"].get("k", 10**9)) or about[0]["asks"] == "reach"
    elif about:
        winners = [vote_oracle.answer(key, thing) for thing in about]
        said = [sentence.rpartition(": ")[2] for sentence in right.rstrip(".").split(". ")]
        names = dict(zip(exercise.problem.classes, exercise.problem.names, strict=True))
        assert said == [names[winner[0]] if len(winner) == 1 else "a tie" for winner in winners]
        shown = as_words(question(exercise).blocks)
        assert all(f"{letter} ({name})" in shown for letter, name in names.items())
    elif key["type"] == "statements":
        check_statements(exercise, right)
    elif key["type"] == "justify-adjustment":
        study = exercise.drill.content.studies[key["quoted"][0]]
        assert right == exercise.type.options[study.situation]
    else:
        shown = lines_of(question(exercise).blocks)
        solved = lines_of(solution(exercise))
        assert (right == "There is no error.") == (shown <= solved)


def as_words(blocks):
    return " ".join(plain(block.phrase) for block in blocks if isinstance(block, Paragraph))


def lines_of(blocks):
    return {line for block in blocks if isinstance(block, Equations) for line in block.lines}


def check_statements(exercise, right):
    quoted = [exercise.drill.content.statements[name] for name in exercise.problem.quoted]
    ideas = [idea for statement in quoted for idea in statement.ideas]
    assert len(ideas) == len(set(ideas))
    true = {"I" * at for at, statement in enumerate(quoted, start=1) if statement.true}
    claims = [
        {word for word in option.text.replace(",", "").split() if set(word) == {"I"}}
        for option in exercise.problem.options[:4]
    ]
    assert right == exercise.problem.options[claims.index(true) if true in claims else 4].text
