from collections import Counter

import pytest
import tomli

from srm_drill.bank.files import BUILT_IN, ENTRY_FILES


@pytest.mark.parametrize("name", [name.removesuffix(".toml") for name in ENTRY_FILES])
def test_no_entry_hides_one_of_another_topic(name):
    files = [*BUILT_IN.glob(f"**/{name}.toml"), *BUILT_IN.glob(f"*/{name}/*.toml")]
    ids = Counter(
        key
        for file in files
        if file.parent.name not in ("starter", "types")
        for key in tomli.loads(file.read_text(encoding="utf-8"))
    )
    assert ids and [key for key, count in ids.items() if count > 1] == []


@pytest.mark.parametrize("folder", ["types", "lessons"])
def test_no_file_hides_one_of_another_topic(folder):
    files = (file for file in BUILT_IN.glob(f"**/{folder}/*.toml") if "starter" not in file.parts)
    names = Counter(file.name for file in files)
    assert names and max(names.values()) == 1
