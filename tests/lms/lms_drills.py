"""Making drills for Moodle and Canvas."""

from running import run


def make_from(tmp_path, recipe, *options):
    """The folder of a drill made from this recipe in both formats, and the command's notes."""
    (tmp_path / "recipe.toml").write_text(recipe, encoding="utf-8")
    folder = tmp_path / "drill"
    arguments = ("--recipe", tmp_path / "recipe.toml", "--format", "moodle,canvas", "--seed", 5)
    return folder, " ".join(run("make", folder, *arguments, *options).stderr.split())
