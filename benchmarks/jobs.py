"""What is timed, by section."""

import random
import shutil
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

from inputs import answered_drill, graded_weeks, long_history
from timing import COMMAND, Bench

import srm_drill
from srm_drill.bank.bank import Bank
from srm_drill.core.errors import counted
from srm_drill.export.formats import MODULES

_VOTE = {"counts": "2,2,1", "train": "0.7,0.2,0.1", "target": "0.5,0.3,0.2"}
_LESSONS = list(Bank().lessons)


def _make(bench: Bench, job: str, *options: object, target: str = "", runs: int = 5) -> None:
    bench.cli(job, lambda: ["make", bench.new_folder(), *options], target, runs)


def _grade(bench: Bench, sheets: int, *options: str, target: str = "", runs: int = 5) -> None:
    made, answers = answered_drill(bench.new_folder(), sheets)

    def first_grading() -> list[object]:
        return ["grade", shutil.copytree(made, bench.new_folder()), answers, *options]

    job = f"{' '.join(['grade', *options])}, {sheets:,} sheets of 10"
    bench.cli(job, first_grading, target, runs)


def targets(bench: Bench) -> None:
    # The exercise on which R/exams was timed.
    recipe = bench.scratch / "peer.toml"
    recipe.write_text('[[problem]]\ntype = "prior-adjustment"\nclasses = 3', encoding="utf-8")
    peer = ("--recipe", recipe, "--problems", 10)
    _make(bench, "make, 1 sheet of 10 prior adjustments", *peer, target="1.3", runs=9)
    _make(bench, "make, 30 sheets of 10 prior adjustments", *peer, "--sheets", 30, target="3.4")
    _make(bench, "make, 1 default sheet", runs=9)
    _make(bench, "make, 30 default sheets", "--sheets", 30)
    for lms in ("moodle", "canvas"):
        options = ("--recipe", recipe, "--sheets", 100, "--format", lms)
        _make(bench, f"make, 100 variants to {lms}", *options, target="1.4")
    mocks = ("--recipe", "mock-exam", "--sheets", 30)
    _make(bench, "make, 30 mock exams", *mocks, target="12", runs=3)
    _grade(bench, 30, target="0.6", runs=9)
    _grade(bench, 1000, target="3")
    bench.cli("--help", lambda: ["--help"], "0.2", runs=9)
    bench.cli("learn, a lesson", lambda: ["learn", random.choice(_LESSONS)], "1.2", runs=9)
    bench.cli("quiz, first question and quit", lambda: ["quiz"], "1.2", runs=9, typed="quit\n")
    if sys.platform != "win32":
        bench.report("quiz, a verdict", _terminal_verdict(bench))


def _terminal_verdict(bench: Bench) -> float:
    import pexpect

    times = []
    for _ in range(5):
        arguments = [*COMMAND[1:], "quiz", "--type", "ordinary-vote"]
        quiz = pexpect.spawn(COMMAND[0], arguments, env=bench.env, encoding="utf-8")
        quiz.delaybeforesend = None
        quiz.expect("class A: ")
        started = time.perf_counter()
        quiz.sendline("987654")
        quiz.expect("once more")
        times.append(time.perf_counter() - started)
        quiz.close(force=True)
    return median(times)


def features(bench: Bench) -> None:
    for sheets in (3, 300):
        folder = answered_drill(bench.new_folder(), sheets)[0]
        srm_drill.add(folder, quiz=sheets)
        for name in MODULES:
            export = ["export", folder, "--format", name]
            bench.cli(f"export {name}, {sheets} sheets of 10", export.copy, runs=1)
        srm_drill.make(printed := bench.new_folder(), sheets=sheets)
        bench.cli(f"add 3 to {sheets} sheets", ["add", printed, "--sheets", 3].copy, runs=3)
        redraw = ["redraw", printed, "--problem", 2]
        bench.cli(f"redraw a problem of {sheets} sheets", redraw.copy, runs=1)
        _make(bench, f"make --like, {sheets} sheets", "--like", printed, runs=1)
        _grade(bench, sheets, "--feedback", runs=1)
    for students, weeks in ((3, 1), (120, 14), (1000, 3)):
        course = ["course", *graded_weeks(bench.new_folder(), students, weeks), "--out"]
        job = f"course, {students:,} students and {counted(weeks, 'drill')}"
        bench.cli(job, lambda course=course: [*course, bench.new_folder()], runs=3)
    exam = ("--recipe", "mock-exam", "--sheets", 120, "--versions", 4, "--layout", "compact")
    _make(bench, "make, a mock in 4 versions for 120", *exam, "--format=pdf,answer-sheet", runs=1)
    _make(bench, "make, the whole course as a quiz", "--recipe=syllabus", "--format=quiz", runs=1)
    bench.cli("learn all --pdf", ["learn", "all", "--pdf", bench.scratch / "all.pdf"].copy, runs=1)
    bench.cli("learn tables", ["learn", "tables"].copy)
    bench.cli("bank preview", lambda: ["bank", "preview", random.choice(Bank().type_ids)])
    givens = [f"--{name}={value}" for name, value in _VOTE.items()]
    bench.cli("solve", lambda: ["solve", "prior-adjustment", *givens])
    bench.cli("bank list", lambda: ["bank", "list"])
    bench.cli("bank check", lambda: ["bank", "check"], runs=1)
    bench.cli("quiz --exam, first question", lambda: ["quiz", "--exam"])
    bench.cli("progress, new history", lambda: ["progress"])
    long_history(bench.scratch / "home", 50_000)
    bench.cli("progress, 50,000 answers", lambda: ["progress"])
    bench.cli("quiz, first question, 50,000 answers", lambda: ["quiz"], typed="quit\n")


def types(bench: Bench) -> None:
    for type_id, heading in Bank().headings.items():
        for style in ("choice",) if heading.poses else ("written", "choice"):
            options = ("--sheets", 30, "--type", type_id, "--style", style)
            _make(bench, f"make, 30 sheets of 10 {type_id}, {style}", *options, target="7", runs=1)


def python_api(bench: Bench) -> None:
    from srm_drill.export.report import class_report

    bench.call("solve()", lambda: srm_drill.solve("prior-adjustment", _VOTE).data())
    for sheets, runs in ((1, 5), (30, 5), (300, 1)):
        size = f"{counted(sheets, 'sheet')} of 10"
        bench.call(
            f"make(), {size}", lambda n=sheets: srm_drill.make(bench.new_folder(), sheets=n), runs
        )
        grade = partial(srm_drill.grade, *answered_drill(bench.new_folder(), sheets))
        bench.call(f"grade(), {size}", grade, runs)
        bench.call(f"class report, {size}", partial(class_report, grade().results))
        weeks = graded_weeks(bench.new_folder(), sheets, 3)
        course = partial(srm_drill.course, weeks, out=bench.new_folder())
        bench.call(f"course(), 3 drills of {size}", course, runs)


def browser(bench: Bench) -> None:
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    from browser_session import chromium, opened

    with chromium() as running:
        for sheets in (20, 1000):
            srm_drill.make(folder := bench.new_folder(), sheets=sheets, formats=["html"])
            srm_drill.add(folder, quiz=sheets)
            size = (
                f"{sheets * 10:,} problems ({(folder / 'quiz.html').stat().st_size / 1e6:.1f} MB)"
            )
            loads, verdicts = [], []
            for _ in range(5):
                with opened(running, folder / "quiz.html") as page:
                    loads.append(page.evaluate(_WHEN_READY))
                    page.fill("#part-1a", "987654")
                    verdicts.append(page.evaluate(_TIME_A_VERDICT))
            bench.report(f"quiz of {size}, first problem", median(loads))
            bench.report(f"quiz of {size}, a verdict", median(verdicts))
        with opened(running, next((folder / "handouts").iterdir())) as page:
            bench.report("HTML worksheet, ready to type in", page.evaluate(_WHEN_READY))
        srm_drill.make(folder := bench.new_folder(), recipe="syllabus", formats=["quiz"])
        loads = []
        for _ in range(5):
            with opened(running, folder / "quiz.html") as page:
                loads.append(page.evaluate(_WHEN_READY))
        size = f"{(folder / 'quiz.html').stat().st_size / 1e6:.1f} MB"
        bench.report(f"the whole course ({size}), home", median(loads), "0.5 s")


_WHEN_READY = """async () => {
  const ready = () => document.querySelector("main input, .next button");
  while (!ready()) await new Promise(requestAnimationFrame);
  return performance.now() / 1000;
}"""
_TIME_A_VERDICT = """() => {
  const before = document.body.innerText, started = performance.now();
  document.querySelector("#part-1a").form.requestSubmit();
  if (document.body.innerText === before) throw new Error("no verdict appeared");
  return (performance.now() - started) / 1000;
}"""


def scale(bench: Bench) -> None:
    for sheets in (300, 3000):
        _make(bench, f"make, {sheets:,} sheets of 10", "--sheets", sheets, runs=1)
    for sheets in (300, 3000, 10_000):
        _grade(bench, sheets, runs=1)
    folder = answered_drill(bench.new_folder(), 3000)[0]
    srm_drill.add(folder, quiz=1000)
    for name in ("json", "html", "quiz", "moodle", "canvas"):
        export = ["export", folder, "--format", name]
        bench.cli(f"export {name}, 3,000 sheets of 10", export.copy, runs=1)
