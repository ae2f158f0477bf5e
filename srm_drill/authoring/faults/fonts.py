"""Finding the texts of a bank or a recipe that no font on this machine can put in a PDF."""

from srm_drill.authoring.faults.files import content_files
from srm_drill.authoring.faults.texts import texts
from srm_drill.bank.bank import Bank
from srm_drill.bank.toml_file import Fault, faults_error, read_toml
from srm_drill.core.errors import DrillError
from srm_drill.record.drill import Drill
from srm_drill.render.typesetter import can_print


def font_faults(bank: Bank) -> list[str]:
    faults = []
    for path in filter(None, map(bank.own_file, content_files(bank))):
        written = {key: " ".join(text.split()) for key, text in texts(read_toml(path))}
        if can_print(" ".join(written.values())):
            continue
        for key, text in written.items():
            if not can_print(text):
                faults.append(Fault(key, _missing_character(text)).told(str(path)))
    return faults


def _missing_character(text: str) -> str:
    shown = next((c for c in dict.fromkeys(text) if not can_print(c)), text[0])
    return (
        f"no font here has the character U+{ord(shown):04X}, so no PDF can show this. "
        "Install a font that has it, or take it out."
    )


def require_printable(drill: Drill, bank: Bank) -> None:
    """Refuse what cannot be printed, before it is frozen into a record."""
    own_names = [name for slot in drill.slots if slot.fixed for name in slot.fixed.classes]
    for text in (
        drill.title,
        *own_names,
        *drill.front.paragraphs,
        *dict(drill.front.facts).values(),
    ):
        if not can_print(text):
            raise DrillError(f"{text}: {_missing_character(text)}")
    if faults := font_faults(bank):
        raise faults_error(f"The bank {bank.own}", faults)
