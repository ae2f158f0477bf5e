"""The worksheet's main path in Chromium, Firefox and WebKit."""

import pytest
from browser_drivers import ENGINES, eventually, tab_in
from browser_session import OUT_OF_VIEW
from running import run_json
from worksheet_steps import page_of, parts_of, small_drill

pytestmark = pytest.mark.parametrize("engine", ENGINES)


def test_a_sheet_is_filled_in_reopened_saved_graded_and_cleared(engine, tmp_path):
    folder = tmp_path / "drill"
    sheet = small_drill(folder)
    first, *written, choice = parts_of(sheet)
    with tab_in(engine, tmp_path) as tab:
        tab.open(page_of(folder, sheet))
        assert not tab.is_visible("#unsaved")
        tab.type("#name", "Ann Roe")
        for part in written:
            tab.type(f"#part-{part['id']}", part["shown"] + "\n")
        tab.click(f"[value={choice['shown']}]")
        tab.download("#save")
        assert tab.text("#saved").startswith("Saved, but 1a is blank.")
        tab.click("[data-lack=blank] button")
        tab.type(":focus", first["shown"])

        tab.reopen()
        assert tab.value("#part-1a") == first["shown"]
        assert "That file is old" in tab.text("#saved")
        path = tab.download("#save")
        assert "Hand in" in tab.text("#saved")

        # Not every browser makes a window as narrow as a phone.
        tab.run("document.body.style.maxWidth = '360px'")
        eventually(lambda: tab.run("document.querySelectorAll('table').length") > 1)
        assert tab.run(OUT_OF_VIEW) == []

        tab.confirm("#clear")
        tab.reopen()
        assert (tab.value("#name"), tab.text("#count")[:4]) == ("", "0 of")
    (graded,) = run_json("grade", folder, path)["sheets"]
    assert {part["verdict"] for part in graded["parts"]} == {"right"}


def test_with_storage_blocked_it_warns_and_still_saves(engine, tmp_path):
    sheet = small_drill(tmp_path / "drill")
    with tab_in(engine, tmp_path, storage=False) as tab:
        tab.open(page_of(tmp_path / "drill", sheet))
        assert tab.is_visible("#unsaved")
        tab.type("#part-1a", "7/15")
        tab.reload()
        assert "\n1a: 7/15\n" in tab.download("#save").read_text(encoding="utf-8")
        tab.reopen()
        assert tab.value("#part-1a") == ""
