"""Drills with known keys, and answer files for them."""

import csv
import json

import sample_files as files
from running import read_key, run

VOTE = ("2,2,1", "0.70,0.20,0.10", "0.50,0.30,0.20")
# Worked by hand: the scores are 2(5/7), 2(3/2) and 1(2), which sum to 45/7.
VOTE_KEY = {
    "1a": "tie",
    "1b": "10/7",
    "1c": "3",
    "1d": "2",
    "1e": "2/9",
    "1f": "7/15",
    "1g": "14/45",
    "1h": "B",
}


def fixed_drill(tmp_path, given=VOTE, *options, more=""):
    """A drill whose first problem is this prior adjustment on every sheet, and its key."""
    counts, train, target = given
    recipe = (
        'title = "Week 1"\n[[problem]]\ntype = "prior-adjustment"\n'
        f'given = {{ counts = "{counts}", train = "{train}", target = "{target}" }}\n{more}'
    )
    folder = tmp_path / "week1"
    path = files.write(tmp_path, "recipe.toml", recipe)
    run("make", folder, "--recipe", path, "--seed", 1, "--format", "json", *options)
    return folder, json.loads((folder / "keys" / "key.json").read_bytes())["sheets"]


def drawn_drill(folder, *options):
    run("make", folder, "--seed", 7, "--format", "json", *options)
    return read_key(folder)


def parts_of(sheet):
    return [part for problem in sheet["problems"] for part in problem["parts"]]


def right_answers(sheet):
    return {part["id"]: part["shown"] for part in parts_of(sheet)}


def answer_table(folder, name, typed_by_code, whose="sheet"):
    ids = list(next(iter(typed_by_code.values())))
    rows = [[code, *(typed.get(part, "") for part in ids)] for code, typed in typed_by_code.items()]
    return files.write(folder, name, files.delimited([[whose, *ids], *rows]))


def answer_list(folder, name, typed):
    return files.write(folder, name, "".join(f"{part}: {text}\n" for part, text in typed.items()))


def by_id(sheet):
    return {part["id"]: part for part in sheet["parts"]}


def gradebook(folder):
    with (folder / "results" / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["Sheet"]: row for row in csv.DictReader(file)}


def totals(folder):
    return [row["Total"] for row in gradebook(folder).values()]
