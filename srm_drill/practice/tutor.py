"""Taking a student through a problem part by part, with feedback on each answer."""

from srm_drill.answers.marking import Mark, expected_form
from srm_drill.answers.numerals import tidy
from srm_drill.answers.words import offered
from srm_drill.bank.bank import Bank
from srm_drill.compose.help import feedback, hint, worked_line
from srm_drill.compose.keys import key_text
from srm_drill.compose.question import Field, Group, question
from srm_drill.compose.solution import solution
from srm_drill.document.markup import filled
from srm_drill.generate.dealing import Secrets
from srm_drill.practice.attempt import Attempt
from srm_drill.practice.history import Answer, Sitting
from srm_drill.practice.learn import lesson_of, show_lesson
from srm_drill.practice.lookup import show_tables
from srm_drill.practice.screen import BAD, GOOD, NOTE, QUIET, Screen, Stop, command
from srm_drill.record.exercise import Exercise
from srm_drill.render import terminal

COMMANDS = ("hint", "step", "solution", "lesson", "question", "skip", "quit")
COMMAND_HELP = (
    "In place of an answer, type hint, step (this part worked), solution (the whole problem "
    "worked), lesson, tables, skip or quit."
)
_TRIES = 2
_MOST_ANSWERS_LISTED = 8
_MOST_MISTAKES_NAMED = 3


def name_mistakes(screen: Screen, exercise: Exercise, mistakes: tuple[str, ...]) -> None:
    content = exercise.drill.content
    for at, name in enumerate(mistakes[:_MOST_MISTAKES_NAMED]):
        lead = f"{'Or: ' * bool(at)}{content.mistakes[name].name}."
        said = feedback(content, name, after_name=True)
        screen.show(terminal.paragraph(said, lead=lead, style="bold", indent=3))


def title_of(exercise: Exercise, bank: Bank) -> str:
    """A question that quotes statements goes by their lesson."""
    lesson = exercise.statements and lesson_of(exercise, bank)
    return f"{bank.lessons[lesson].title}, concepts" if lesson else exercise.title


def open_lesson(screen: Screen, bank: Bank, exercise: Exercise) -> bool:
    """False if the problem has none."""
    if not (lesson := lesson_of(exercise, bank)):
        screen.say("No lesson goes with this problem.", NOTE, indent=3)
        return False
    screen.show("")
    show_lesson(bank, lesson, Secrets([exercise.problem]))
    screen.show("")
    return True


class Tutor:
    def __init__(self, screen: Screen, sitting: Sitting, bank: Bank, exercise: Exercise) -> None:
        self.screen = screen
        self.sitting = sitting
        self.bank = bank
        self.exercise = exercise
        self.asked = question(exercise)
        self.attempt = Attempt(exercise)
        self.is_skipped = False

    def run(self) -> None:
        for group in self.asked.groups:
            self._pose(group, in_full=group is self.asked.groups[0])
            if not all(self._part(group, field) for field in group.fields):
                return

    def _pose(self, group: Group, *, in_full: bool) -> None:
        if self.asked.options:
            self.screen.five_choices(self.asked)
            return
        if in_full:
            self.screen.blocks(self.asked.blocks)
        else:
            self.screen.show("")
        self.screen.show(terminal.paragraph(group.prompt, style="bold"))
        first = group.fields[0]
        if first.kind in ("pick", "set", "winner"):
            is_short = len(offered(self.exercise, first.position)) <= _MOST_ANSWERS_LISTED
            if is_short or first.kind == "set":
                self.screen.say(f"Type {expected_form(self.exercise, first.position)}.", QUIET)

    def _prompt(self, field: Field) -> str:
        if field.kind == "choice":
            return "Your answer: "
        return f"{field.label}{' (yes or no)' * (field.kind == 'yes-no')}: "

    def _part(self, group: Group, field: Field) -> bool:
        """Ask until the part is settled. False if the rest of the problem is given up."""
        position = field.position
        # Of two possible answers, a second try would be sure to be right.
        is_either_or = (
            field.kind not in ("number", "set") and len(offered(self.exercise, position)) < 3
        )
        tries, tried = 1 if is_either_or else _TRIES, set()
        while tries:
            typed = self.screen.ask(self._prompt(field))
            mark = self.attempt.mark(position, typed)
            if mark.verdict in ("blank", "unreadable"):
                match command(typed, COMMANDS):
                    case "step":
                        break
                    case "solution" | "skip" as wanted:
                        self._give_up(is_skipped=wanted == "skip")
                        return False
                    case wanted:
                        self._help(wanted, typed, group, position)
            elif self.attempt.is_slip(mark):
                self._name_slip(mark)
            elif tidy(typed) in tried:
                self.screen.say("You have tried that. Try another answer, or type step.", indent=3)
            else:
                tried.add(tidy(typed))
                tries -= 1
                if self._judge(position, mark, is_last_try=not tries):
                    return True
        self._show_step(position)
        return True

    def _help(self, wanted: str, typed: str, group: Group, position: int) -> None:
        match wanted:
            case "quit":
                raise Stop
            case "hint":
                self.attempt.take_hint(position)
                self.screen.blocks(hint(self.exercise, position))
            case "lesson":
                if open_lesson(self.screen, self.bank, self.exercise):
                    self.attempt.take_hint(position)
                    self.screen.heading("Back to the problem")
                    self._pose(group, in_full=True)
            case "question":
                self._pose(group, in_full=True)
            case _ if not show_tables(self.screen, typed):
                self._ask_again(position, typed)

    def _name_slip(self, mark: Mark) -> None:
        text = self.exercise.drill.content.mistakes[mark.mistakes[0]]
        words = (f"{text.name}. ", *filled(text.fix), " This costs nothing.")
        self.screen.show(terminal.paragraph(words, lead="Nearly.", style=NOTE, indent=3))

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
        while typed := self.screen.ask(
            f"Press Enter for {onward}, or type solution, lesson or quit: "
        ):
            match command(typed, ("solution", "lesson", "next", "quit")):
                case "lesson":
                    open_lesson(self.screen, self.bank, self.exercise)
                case "solution":
                    self.screen.blocks(solution(self.exercise))
                case "next":
                    return
                case "quit":
                    raise Stop
