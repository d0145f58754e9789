"""`check` on a test split that has messages out of scope, as real traffic does."""

import pytest

from slotgauge import SlotgaugeError, check
from support import called

KINDS = "unknown-labels,rare-labels,conflicts,shift"


@pytest.fixture
def splits(file):
    def written(label):
        train = [f"{intent} number {n},{intent}" for intent in ("book", "fly") for n in range(40)]
        test = [f"{n} {intent} now,{intent}" for intent in ("book", "fly") for n in range(20)]
        test += [f"anything else {n},{label}" for n in range(60)]
        return {
            name: file("\n".join(["text,intent", *lines]), f"{name}.csv")
            for name, lines in {"train": train, "test": test}.items()
        }

    return written


def test_a_large_label_that_training_lacks_is_told_first(splits):
    files = splits("no idea")
    first = called("check", *files.values()).splitlines()[0]
    assert first.startswith("no idea labels 60 test utterances (60%)")
    assert first.endswith("give --out-of-scope 'no idea'.")
    assert not check(**files, fail_on=KINDS).passed
    assert not check(**files, out_of_scope="no").doubts
    with pytest.raises(SlotgaugeError, match="Did you mean 'no idea'"):
        check(**files, out_of_scope="no ideas")


@pytest.mark.parametrize(("label", "named"), [("oos", None), ("no idea", "No Idea")])
def test_out_of_scope_is_no_fault_of_the_split(splits, label, named):
    found = check(**splits(label), fail_on=KINDS, out_of_scope=named)
    assert (found.passed, found.out_of_scope, found.doubts) == (True, [label], [])
    assert not found.test_against_train["intents_missing_from_training"]


def test_two_names_for_it_are_no_conflict():
    copies = [{"text": "tell a joke", "intent": name} for name in ("oos", "out_of_scope")]
    assert not check(copies)["conflicts"]
    assert check(copies, out_of_scope="no")["conflicts"]
