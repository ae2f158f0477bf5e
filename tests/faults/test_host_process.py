import subprocess
import sys

SCRIPT = """
import gzip, sys, srm_drill
folder = sys.argv[1]
formats = ["pdf", "html", "moodle", "canvas", "quiz"]
made = srm_drill.make(folder, topics=["trees", "class-imbalance"], formats=formats)
srm_drill.grade(folder, {part: "3" for part in made.drill.part_ids}, feedback=True)
srm_drill.make(folder + "-all", recipe="syllabus", formats=["json"])
srm_drill.solve("weighted-vote", {"counts": "7,2", "weights": "1,4"})
assert b"a\\0"[1:][0] == 0
assert gzip.decompress(gzip.compress(b"intact")) == b"intact"
"""


def test_reading_one_digit_numbers_leaves_a_programs_bytes_alone(tmp_path):
    """See core.exact.fraction."""
    done = subprocess.run([sys.executable, "-c", SCRIPT, tmp_path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
