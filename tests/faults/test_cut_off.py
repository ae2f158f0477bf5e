"""Commands stopped at every write, by a kill, by Ctrl-C or by a full disk, and then repeated."""

import errno
import itertools
import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from click.testing import CliRunner
from running import COMMAND, contents, read_key, refusal, run, run_process

import srm_drill
from srm_drill.cli.main import main
from srm_drill.record.storage import load_record

MAKE = ["make", "w", "--type", "ordinary-vote", "--problems", "1", "--seed", "1", "--format=html"]
COMMANDS = {
    "make": [*MAKE, "--format=json", "--roster", "two.csv"],
    "add sheets": ["add", "w", "--sheets", "2"],
    "add roster": ["add", "w", "--roster", "three.csv"],
    "grade": ["grade", "w", "second.csv", "--feedback"],
}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def warns(files):
    return any("INCOMPLETE" in name for name in files)


def restore(files):
    shutil.rmtree("w", ignore_errors=True)
    for name, data in files.items():
        Path("w", name).parent.mkdir(parents=True, exist_ok=True)
        Path("w", name).write_bytes(data)


@pytest.fixture(autouse=True)
def week(tmp_path, monkeypatch):
    """A graded drill of two students, with a key.json that was exported later."""
    monkeypatch.chdir(tmp_path)
    Path("two.csv").write_bytes(b"id,name\n1,Ann\n2,Bo\n")
    Path("three.csv").write_bytes(b"id,name\n1,Ann\n2,Bo\n3,Cy\n")
    run(*MAKE, "--roster", "two.csv")
    right = [sheet["problems"][0]["parts"][0] for sheet in read_key(Path("w"))]
    header = f"id,{right[0]['id']}\n"
    Path("first.csv").write_bytes(f"{header}1,{right[0]['shown']}\n2,{right[1]['shown']}".encode())
    Path("second.csv").write_bytes(f"{header}1,7\n2,7".encode())
    run("grade", "w", "first.csv", "--feedback")
    Path("w/answers.xlsx").write_bytes(b"typed in")


def states_during(command, monkeypatch):
    """The folder as a kill would leave it, before and after each change to it."""
    states = []

    def watched(function):
        def call(*args, **options):
            states.append(contents("w"))
            result = function(*args, **options)
            states.append(contents("w"))
            return result

        return call

    with monkeypatch.context() as patched:
        for name in ("replace", "rename", "unlink"):
            patched.setattr(Path, name, watched(getattr(Path, name)))
        run(*command)
    return [state for state, _ in itertools.groupby(states)]


def visible(files):
    return {name: data for name, data in files.items() if not Path(name).name.startswith(".")}


def repeat(command):
    """Run it again, and then whatever its refusal suggests."""
    result = CliRunner().invoke(main, command, catch_exceptions=False)
    if result.exit_code:
        run(*shlex.split(result.stderr.rpartition("srm-drill ")[2]))


@pytest.mark.parametrize("name", COMMANDS)
def test_a_kill_at_any_write_is_mended_by_repeating_the_command(name, monkeypatch):
    if name == "make":
        shutil.rmtree("w")
    before = contents("w")
    states = states_during(COMMANDS[name], monkeypatch)
    finished = contents("w")
    assert not warns(finished)
    cut_off = [state for state in states if state != finished]
    assert len(cut_off) >= 8
    for state in cut_off:
        assert warns(state) or visible(state) == visible(before)
        for file, data in visible(state).items():
            if "INCOMPLETE" not in file and file != "submissions.json":
                assert data in (before.get(file), finished.get(file)), file
        restore(state)
        repeat(COMMANDS[name])
        assert contents("w") == finished


def test_files_of_a_killed_grading_are_known_to_the_next(monkeypatch):
    for state in states_during(COMMANDS["grade"], monkeypatch):
        restore(state)
        feedback = contents("w/results/feedback")
        assert "edited" not in run("grade", "w", "first.csv").stderr + " ".join(contents("w"))
        kept = contents("w/results/feedback")
        run("regrade", "w", "--feedback")
        assert visible(kept).items() <= contents("w/results/feedback").items(), list(feedback)


def test_another_add_also_finishes_one_that_was_killed(monkeypatch):
    states = states_during(COMMANDS["add sheets"], monkeypatch)
    restore(next(state for state in states if state["drill.json"] != states[0]["drill.json"]))
    assert "srm-drill export w" in run("export", "w", "--format", "moodle").stderr
    assert "2 sheets from a command that was cut off" in run("add", "w", "--sheets", 1).stderr
    files = contents("w")
    assert not warns(files)
    assert sum(name.startswith("handouts/") for name in files) == 5
    assert files["keys/key.json"].count(b'"sheet"') == 5


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EACCES, None])
def test_a_write_that_fails_or_is_interrupted_says_how_to_finish(name, code, monkeypatch):
    if name == "make":
        shutil.rmtree("w")
    before = contents("w")
    run(*COMMANDS[name])
    finished = contents("w")
    for failing in itertools.count():
        restore(before)
        turns = itertools.count()

        def fsync(file, turns=turns, failing=failing):
            if next(turns) >= failing:
                raise OSError(code, os.strerror(code)) if code else KeyboardInterrupt

        with monkeypatch.context() as patched:
            patched.setattr(os, "fsync", fsync)
            result = CliRunner().invoke(main, COMMANDS[name], catch_exceptions=False)
        if result.exit_code == 0:
            break
        left = contents("w")
        assert not any(file.endswith(".partial") for file in left)
        assert (os.strerror(code) if code else "Aborted") in result.stderr
        assert ("open in Excel" in result.stderr) == (code == errno.EACCES)
        is_saved = any(left.get(f) != before.get(f) for f in ("drill.json", "submissions.json"))
        assert ("to finish" in result.stderr.lower()) == is_saved
        repeat(COMMANDS[name])
        assert contents("w") == finished
    assert failing >= 4


@posix_only
@pytest.mark.parametrize("sent", ["SIGKILL", "SIGINT"])
def test_a_real_signal_in_the_middle_of_add(sent):
    # Opening a pipe to write waits for a reader, which holds the command at its first handout.
    os.mkfifo("w/handouts/.srm-drill.partial")
    command = [*COMMAND, *COMMANDS["add sheets"]]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not Path("w/answers-late-1.xlsx").exists():
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.02)
        process.send_signal(getattr(signal, sent))
        said = process.communicate()[1].decode()
    assert "Traceback" not in said
    assert ("srm-drill export w" in said) == (sent == "SIGINT")
    Path("w/handouts/.srm-drill.partial").unlink(missing_ok=True)
    run(*COMMANDS["add sheets"])
    assert len(load_record(Path("w")).sheets) == len(list(Path("w/handouts").iterdir())) == 4


@posix_only
def test_a_record_too_large_for_the_disk_leaves_the_old_one():
    import resource

    before = contents("w")
    cap = (len(before["drill.json"]),) * 2
    result = run_process(
        *COMMANDS["add sheets"],
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, cap),
    )
    assert result.stderr == "Error: w/drill.json cannot be written: File too large.\n"
    assert contents("w") == before


def at_once(*commands):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    processes = [subprocess.Popen([*COMMAND, *command], **quiet) for command in commands]
    return [process.wait() for process in processes]


def test_commands_at_once_lose_no_sheet():
    assert at_once(COMMANDS["add sheets"], COMMANDS["add roster"], COMMANDS["grade"]) == [0, 0, 0]
    assert len(load_record(Path("w")).sheets) == len(list(Path("w/handouts").iterdir())) == 5
    assert Path("w/keys/key.json").read_bytes().count(b'"sheet"') == 5


def test_of_two_makes_at_once_one_is_refused():
    shutil.rmtree("w")
    statuses = at_once([*MAKE, "--sheets", "1"], [*MAKE, "--sheets", "2"])
    assert sorted(statuses) == [0, 1]
    made = statuses.index(0) + 1
    assert len(load_record(Path("w")).sheets) == len(list(Path("w/handouts").iterdir())) == made


def test_threads_of_one_program_take_turns():
    threads = [threading.Thread(target=lambda: srm_drill.add("w", sheets=3)) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(load_record(Path("w")).sheets) == 14


@pytest.mark.parametrize("command", [["export"], ["add", "--sheets=1"], ["grade", "first.csv"]])
def test_a_missing_or_read_only_folder(command, monkeypatch):
    verb, *rest = command
    assert "holds no drill" in refusal(verb, "nowhere", *rest)
    assert not Path("nowhere").exists()

    # Permissions would not stop root, as whom tests often run.
    def denied(*args, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr("fasteners.process_lock.open", denied, raising=False)
    assert refusal(verb, "w", *rest) == "Error: w cannot be written: Read-only file system.\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_no_one_takes_loses_no_marks():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as broken, Path("/dev/full").open("wb") as full:
        for output, said in ((broken, b""), (full, b"Error: No space left on device.\n")):
            run("grade", "w", "first.csv")
            command = [*COMMAND, "grade", "w", "second.csv", "--json"]
            result = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, check=False)
            assert result.returncode and said in result.stderr
            assert b"Traceback" not in result.stderr
            assert b"second.csv" in Path("w/submissions.json").read_bytes()
