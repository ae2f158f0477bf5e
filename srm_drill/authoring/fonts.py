"""Finding the texts of a bank that no font on this machine can put in a PDF."""

from srm_drill.generate.bank import Bank
from srm_drill.generate.bank_faults import CONTENT_FILES
from srm_drill.generate.text_faults import texts
from srm_drill.generate.toml_file import Fault, read_toml, refusal
from srm_drill.render.typesetter import can_print


def font_faults(bank: Bank) -> list[str]:
    faults = []
    for path in filter(None, map(bank.own_file, CONTENT_FILES)):
        written = {key: " ".join(text.split()) for key, text in texts(read_toml(path))}
        if can_print(" ".join(written.values())):
            continue
        for key, text in written.items():
            if not can_print(text):
                shown = next((c for c in dict.fromkeys(text) if not can_print(c)), text[0])
                message = (
                    f"no font here has the character U+{ord(shown):04X}, so no PDF can show this. "
                    "Install a font that has it, or take it out."
                )
                faults.append(Fault(key, message).told(str(path)))
    return faults


def require_printable(bank: Bank) -> None:
    if faults := font_faults(bank):
        raise refusal(f"The bank {bank.own}", faults)
