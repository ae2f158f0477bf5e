"""Taking a student through a problem part by part, with feedback on each answer."""

from srm_drill.answers.marking import Mark, expected_form
from srm_drill.answers.numerals import tidy
from srm_drill.compose.question import Field, question
from srm_drill.compose.solution import feedback, hint, key_text, solution, worked_line
from srm_drill.practice.attempt import Attempt
from srm_drill.practice.history import Answer, Sitting
from srm_drill.practice.screen import BAD, GOOD, NOTE, Screen, Stop, command
from srm_drill.record.drill import Exercise
from srm_drill.render import terminal

COMMANDS = ("hint", "step", "solution", "skip", "quit")
COMMAND_HELP = (
    "In place of an answer, type hint, step (this part worked), solution (the whole problem "
    "worked), skip or quit."
)
_TRIES = 2
_MOST_MISTAKES_NAMED = 3


def name_mistakes(screen: Screen, exercise: Exercise, mistakes: tuple[str, ...]) -> None:
    content = exercise.drill.content
    for name in mistakes[:_MOST_MISTAKES_NAMED]:
        lead = f"{content.mistakes[name].name}."
        screen.show(terminal.paragraph(feedback(content, name), lead=lead, style="bold", indent=3))


class Tutor:
    def __init__(self, screen: Screen, sitting: Sitting, exercise: Exercise) -> None:
        self.screen = screen
        self.sitting = sitting
        self.exercise = exercise
        self.attempt = Attempt(exercise)
        self.is_skipped = False

    def run(self) -> None:
        asked = question(self.exercise)
        if asked.options:
            self.screen.five_choices(asked)
        else:
            self.screen.blocks(asked.blocks)
        for group in asked.groups:
            if not asked.options:
                self.screen.show(terminal.paragraph(group.prompt, style="bold"))
            for field in group.fields:
                if not self._part(field):
                    return
            if group is not asked.groups[-1]:
                self.screen.show("")

    def _part(self, field: Field) -> bool:
        """Ask until the part is settled. False if the rest of the problem is given up."""
        tried: list[str] = []
        while len(tried) < _TRIES:
            typed = self.screen.ask(f"{'Your answer' if field.kind == 'choice' else field.label}: ")
            mark = self.attempt.mark(field.position, typed)
            if tidy(typed) in tried:
                self.screen.say("You have tried that. Try another answer, or type step.", indent=3)
                continue
            if mark.verdict not in ("blank", "unreadable"):
                tried.append(tidy(typed))
                if self._judge(field.position, mark, is_last_try=len(tried) == _TRIES):
                    return True
                continue
            match command(typed, COMMANDS):
                case "hint":
                    self.attempt.take_hint(field.position)
                    self.screen.blocks(hint(self.exercise, field.position))
                case "step":
                    break
                case "solution" | "skip" as wanted:
                    self._give_up(is_skipped=wanted == "skip")
                    return False
                case "quit":
                    raise Stop
                case _:
                    self._ask_again(field.position, typed)
        self._show_step(field.position)
        return True

    def _save(self, *answers: Answer) -> None:
        self.sitting.save(self.exercise.slot.number, self.attempt.outcome(), answers)

    def _judge(self, position: int, mark: Mark, *, is_last_try: bool) -> bool:
        self.attempt.count(position, mark)
        # Saved before the verdict is seen, so that no answer with a verdict can be lost.
        self._save(Answer(mark.id, mark.typed, mark.verdict, mark.mistakes))
        if mark.verdict == "right":
            self.screen.say("Right.", GOOD, indent=3)
            return True
        self.screen.say("" if is_last_try else "Try once more.", BAD, lead="Wrong.", indent=3)
        name_mistakes(self.screen, self.exercise, mark.mistakes)
        return False

    def _ask_again(self, position: int, typed: str) -> None:
        is_help = not typed or command(typed, ["help"])
        lead = "" if is_help else "That cannot be read as an answer, and costs nothing."
        words = f"Type {expected_form(self.exercise, position)}. {COMMAND_HELP}"
        self.screen.say(words, NOTE if lead else "", lead=lead, indent=3)

    def _show_step(self, position: int) -> None:
        self.attempt.show(position)
        self._save()
        self.screen.blocks(worked_line(self.exercise, position))
        if not self.exercise.problem.options:
            self.screen.say(f"{key_text(self.exercise, position)}.", NOTE, lead="Answer:", indent=3)

    def _give_up(self, *, is_skipped: bool) -> None:
        self.attempt.give_up()
        self._save()
        self.is_skipped = is_skipped
        if is_skipped:
            self.screen.say("Skipped.", NOTE, indent=3)
        else:
            self.screen.blocks(solution(self.exercise))

    def linger(self, is_last: bool) -> None:
        """Leave the feedback on screen until the student has read it."""
        onward = "your results" if is_last else "the next problem"
        self.screen.show("")
        while typed := self.screen.ask(f"Press Enter for {onward}, or type solution or quit: "):
            match command(typed, ("solution", "next", "quit")):
                case "solution":
                    self.screen.blocks(solution(self.exercise))
                case "next":
                    return
                case "quit":
                    raise Stop
