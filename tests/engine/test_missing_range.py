from dataclasses import replace

from running import refusal

from srm_drill.problems import ordinary_vote


def test_a_range_that_the_bank_file_lacks_is_named(tmp_path, monkeypatch):
    def draw(d):
        return {"counts": d.cost_weights()}

    monkeypatch.setattr(ordinary_vote, "TYPE", replace(ordinary_vote.TYPE, draw=draw))
    assert "needs ranges.weight" in refusal("make", tmp_path / "d", "--type", "ordinary-vote")
