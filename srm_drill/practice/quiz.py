"""A practice quiz from its first problem to its summary."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from srm_drill.compose.question import written_rule
from srm_drill.core.errors import counted, listed
from srm_drill.practice.attempt import Attempt
from srm_drill.practice.history import History, Sitting
from srm_drill.practice.screen import QUIET, Screen, Stop
from srm_drill.practice.tutor import COMMAND_HELP, Tutor
from srm_drill.record.drill import Exercise


def practice(
    screen: Screen, history: History, problems: int, problem_at: Callable[[int], Exercise]
) -> None:
    sitting = Sitting(history, "practice", problems)
    attempts: list[Attempt] = []
    with suppress(Stop, KeyboardInterrupt):
        for index in range(problems):
            exercise = problem_at(index)
            if not index:
                rule = "" if exercise.problem.options else f"{written_rule([exercise])} "
                screen.say(f"{rule}{COMMAND_HELP}", QUIET)
            screen.heading(f"Problem {index + 1} of {problems}: {exercise.title}")
            tutor = Tutor(screen, sitting, exercise)
            attempts.append(tutor.attempt)
            tutor.run()
            if screen.is_live and not tutor.is_skipped:
                tutor.linger(is_last=index + 1 == problems)
    _summary(screen, [attempt for attempt in attempts if attempt.credit])


def _summary(screen: Screen, attempts: Sequence[Attempt]) -> None:
    screen.heading("Results")
    screen.show("")
    if not attempts:
        screen.say("Nothing was answered.")
        return
    credits = [credit for attempt in attempts for credit in attempt.credit.values()]
    helped = sum(0 < credit < 1 for credit in credits)
    screen.say(
        f"{credits.count(1)} of {counted(len(credits), 'part')} right at the first try, in "
        f"{counted(len(attempts), 'problem')}."
        + (f" {helped} more right with help or a second try." if helped else "")
    )
    made = Counter(
        attempt.exercise.drill.content.mistakes[name].name
        for attempt in attempts
        for name in attempt.made
    )
    if made:
        names = [f"{name} ({counted(times, 'problem')})" for name, times in made.most_common(3)]
        screen.say(f"{listed(names)}.", "bold", lead="Watch for:")
    screen.say("Your answers are saved. `srm-drill progress` shows what to do next.")
