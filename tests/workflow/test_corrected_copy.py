"""The folder that `review apply --out` writes."""

import pandas as pd
import pytest

from slotgauge import Corpus, SlotgaugeError
from slotgauge._workflow.driving.reaudit import write_copy
from support import said


def copy_with(intent, out):
    change = {"before": "hi", "after": "hi", "old_intent": None, "new_intent": intent}
    write_copy(Corpus((said("hi", intent),)), pd.DataFrame([change]), out)


@pytest.mark.parametrize("first", ["greet", None])
def test_other_intents_do_not_replace_the_record_of_an_earlier_copy(tmp_path, first):
    copy_with(first, tmp_path)
    record = (tmp_path / "changes.tsv").read_text()
    copy_with(first, tmp_path)
    with pytest.raises(SlotgaugeError, match="already there"):
        copy_with("leave", tmp_path)
    assert (tmp_path / "changes.tsv").read_text() == record
