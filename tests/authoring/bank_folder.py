"""Writing a bank for a test, and reading what `bank check` and `grade` say."""

from running import read_key, refusal, run_json

STORY = """
setting = "A zoo sorts its animals."
item = "animal"
items = "animals"
population = "next year's animals"
cost = "Missing a sick animal costs more."
"""


def story(*classes, name="zoo"):
    """A story with these (name, low, high) classes."""
    rows = ", ".join(f'{{ name = "{n}", share = [{low}, {high}] }}' for n, low, high in classes)
    return f"[{name}]{STORY}classes = [{rows}]\n"


def write_bank(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def checked_faults(folder, *options):
    """Each line of the refusal, with the file's path inside the bank."""
    lines = refusal("bank", "check", folder, *options).replace(str(folder), "").replace("\\", "/")
    return [line.strip().removeprefix("/") for line in lines.splitlines()[1:]]


def verdicts(drill, tmp_path, answers):
    code = read_key(drill)[0]["sheet"]
    lines = [f"sheet: {code}", *(f"{part}: {text}" for part, text in answers.items())]
    (tmp_path / "answers.txt").write_text("\n".join(lines))
    (sheet,) = run_json("grade", drill, tmp_path / "answers.txt")["sheets"]
    return [(part["verdict"], part["mistakes"]) for part in sheet["parts"]]
