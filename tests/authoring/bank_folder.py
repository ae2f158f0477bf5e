"""Writing a bank for a test, and reading what `bank check` says of it."""

from running import refusal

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


def checked_faults(folder):
    """Each line of the refusal, with the file's path inside the bank."""
    lines = refusal("bank", "check", folder).replace(str(folder), "").replace("\\", "/")
    return [line.strip().removeprefix("/") for line in lines.splitlines()[1:]]
