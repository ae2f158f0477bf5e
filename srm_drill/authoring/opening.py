"""Opening the built-in bank, or an instructor's own once it is seen to be free of faults."""

from pathlib import Path

from srm_drill.bank.bank import Bank
from srm_drill.bank.toml_file import faults_error
from srm_drill.core.files import StrPath


def opened_bank(folder: StrPath | None) -> Bank:
    if folder is None:
        return Bank()
    from srm_drill.authoring.faults.files import file_faults

    if faults := file_faults(Path(folder)):
        raise faults_error(f"The bank {folder}", faults)
    return Bank(Path(folder))
