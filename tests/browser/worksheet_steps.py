"""Finding a sheet's page, filling it in and saving it."""

from running import read_key, run


def page_of(folder, sheet):
    return next((folder / "handouts").glob(f"*{sheet['sheet']}.html"))


def parts_of(sheet):
    return [part for problem in sheet["problems"] for part in problem["parts"]]


def enter(page, part, text):
    if part["asks"] == "choice":
        page.check(f"[name=part-{part['id']}][value={text}]")
    else:
        page.fill(f"#part-{part['id']}", text)


def saved_file(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save answers").click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def small_drill(folder, *options):
    """A written problem with a wide table, then a five-choice one. Returns the first sheet."""
    types = "prior-and-cost,justify-adjustment"
    run("make", folder, "--type", types, "--problems", 2, "--seed", 4, "--format", "html", *options)
    return read_key(folder)[0]
