import os
import re
import subprocess
import sys

import pytest
from graded_class import fixed_drill, gradebook
from manual import blocks, page

import srm_drill


def guide(language):
    return "".join(blocks(page("docs/instructor.md") + page("docs/corrections.md"), language))


@pytest.mark.skipif(os.name != "posix", reason="the guide's commands are for a POSIX shell")
def test_the_instructors_week_runs_as_written(tmp_path):
    script = f'set -e\nsrm-drill() {{ "{sys.executable}" -m srm_drill "$@"; }}\n{guide("sh")}'
    subprocess.run(["bash", "-c", script], cwd=tmp_path, check=True)
    rows = gradebook(tmp_path / "week1").values()
    assert [row["Problem 1 (/8)"] for row in rows] == ["7.5", "3", "8", "3"]
    assert len(list((tmp_path / "week1" / "results" / "feedback").iterdir())) == 4
    assert (tmp_path / "week1" / "results" / "upload-canvas.csv").is_file()
    subprocess.run([sys.executable, "-c", guide("python")], cwd=tmp_path, check=True)


def test_the_examples_in_the_marking_rules(tmp_path):
    folder, _ = fixed_drill(tmp_path)
    numbers, winners = page("docs/marking.md").split("## Winners")
    for part, position, text in (("1f", 5, numbers), ("1a", 0, winners)):
        rows = re.findall(r"^\| (`.*`) \| `(\w+)` \|$", text, re.MULTILINE)
        assert len(rows) >= 4
        for examples, verdict in rows:
            for typed in re.findall("`(.*?)`", examples):
                marks = srm_drill.grade(folder, {part: typed}).sheets[0].marks[0]
                assert marks[position].verdict == verdict, typed
