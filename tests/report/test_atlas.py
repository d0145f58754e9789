"""The atlas that the package ships, and the committees that may be placed in it."""

import json

from slotgauge._members.registry import committee_of, committee_version, entries
from slotgauge._results.atlas import atlas, figures_of_others, has_figures_by
from support import called


def test_only_the_committees_that_made_it_have_figures():
    assert has_figures_by(committee_version("fast")), "Run make atlas."
    assert has_figures_by(atlas()[0]["committee"])
    assert not has_figures_by("standard-00000000")


def test_one_run_of_standard_also_gives_the_figures_of_fast():
    assert set() < set(committee_of("fast")) < set(committee_of("standard"))
    for name in committee_of("fast"):
        assert entries("taggers")[name].settings("fast") == entries("taggers")[name].settings(
            "standard"
        )


def test_the_command_lists_every_row_and_names_the_committee():
    rows, text = json.loads(called("atlas", "--json")), called("atlas")
    assert len(rows) >= 30
    for row in rows:
        assert row["open_low"] <= row["open"] <= min(row["open_high"], row["fast_open"])
        assert row["corpus"] in text
        assert row["committee"] in text
    assert ("not placed" in text) is not has_figures_by(committee_version("standard"))


def test_a_corpus_is_compared_with_the_others_and_its_leaks_only_with_real_splits():
    figures = figures_of_others("mine")
    with_splits = [row["copied"] for row in atlas() if not row["cross_validated"]]
    assert figures["", "copied"] == with_splits
    assert len(with_splits) < len(figures["standard", "open"]) == len(atlas())
    assert figures["fast", "open"] == [row["fast_open"] for row in atlas()]
    assert len(figures_of_others("atis")["standard", "open"]) == len(atlas()) - 1
