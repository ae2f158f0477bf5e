import os

import pytest
from graded_class import VOTE, VOTE_KEY, answer_table, by_id, fixed_drill, totals
from running import COMMAND, refusal, run, run_json, run_process

import srm_drill

KEY_LINES = "".join(f"{answer}\n" for answer in VOTE_KEY.values())


def test_one_sheet_is_explained_part_by_part(tmp_path):
    folder, _ = fixed_drill(tmp_path)
    done = run("grade", folder, input="who knows\ntie\n2\n2\n1\n0.4\n\n0.3111\nB\n")
    screen = " ".join(done.stdout.split())
    assert done.stderr.count("  1a ") == 2
    assert "Type A, B, C or tie" in done.stderr
    assert "Press Enter" not in screen
    assert "1a right" in screen
    assert "1b wrong" in screen
    assert "(key: 10/7 ≈ 1.4286) This is consistent with" in screen
    assert "1e follow-through" in screen
    assert "1f blank" in screen
    assert "Total: 3.5 of 8 (44%)" in screen
    assert not (folder / "unfinished.json").exists()


def test_input_that_ends_early_is_marked_as_far_as_it_goes(tmp_path):
    folder, _ = fixed_drill(tmp_path)
    assert "No answers were typed" in refusal("grade", folder, input="")
    assert not (folder / "results").exists()
    marked = run_json("grade", folder, input=b"\xff\ntie\n10/7")
    assert marked["sheets"][0]["earned"] == 2
    assert "ended at 1c, with 6 parts blank" in marked["attention"][0]


def test_typing_one_sheet_keeps_the_class(tmp_path):
    folder, key = fixed_drill(tmp_path, VOTE, "--sheets", 3)
    run("grade", folder, answer_table(tmp_path, "a.csv", {s["sheet"]: VOTE_KEY for s in key[:2]}))
    assert "--sheet CODE" in refusal("grade", folder, input=KEY_LINES)
    run("grade", folder, "--sheet", key[2]["sheet"].lower(), input="A" + KEY_LINES[3:])
    assert totals(folder) == ["8", "8", "7"]


def test_answers_by_part_through_the_python_api(tmp_path):
    folder, _ = fixed_drill(tmp_path)
    graded = srm_drill.grade(str(folder), {"1A": "tie", "1c": 3, "1f": 0.4, "1h": None})
    parts = by_id(graded.data()["sheets"][0])
    assert graded.sheets[0].earned == 2
    assert "skipped-adjustment" in parts["1f"]["mistakes"]
    assert parts["1h"]["verdict"] == "blank"
    with pytest.raises(srm_drill.DrillError, match="no part 9z"):
        srm_drill.grade(folder, {"9z": "1"})


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_session_holds_no_lock_and_resumes_after_ctrl_c(tmp_path):
    import pexpect

    folder, key = fixed_drill(tmp_path, VOTE, "--sheets", 2)

    def session(*exchanges):
        child = pexpect.spawn(COMMAND[0], [*COMMAND[1:], "grade", str(folder)], encoding="utf-8")
        for prompt, answer in exchanges:
            child.expect_exact(prompt)
            child.sendline(answer)
        return child

    code = key[1]["sheet"]
    first = session(("code: ", code[:-1]), ("did you mean", code), ("1a", "tie"), ("1b", "9"))
    first.expect("1c")
    assert run_process("export", folder).returncode == 0
    first.sendintr()
    first.expect("What you typed is kept")
    first.close()
    rest = list(VOTE_KEY.items())[2:]
    second = session(("code: ", code), ("[tie]: ", ""), ("[9]: ", "-"), *rest)
    second.expect("Total: 7 of 8")
    second.close()
    assert totals(folder) == ["", "7"]


def test_back_corrects_an_earlier_answer_and_enter_keeps_the_others(tmp_path):
    folder, _ = fixed_drill(tmp_path)
    rest = KEY_LINES.split("\n", 3)[3]
    marked = run_json("grade", folder, input=f"back\ntie\n1/7\n3\nback\nBack\n10/7\n\n{rest}")
    assert {part["id"]: part["typed"] for part in marked["sheets"][0]["parts"]} == VOTE_KEY
