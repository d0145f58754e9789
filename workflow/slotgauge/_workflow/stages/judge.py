"""Ask the judge about a corpus's likeliest suspects. A judge that fails does not fail the job."""

from pathlib import Path
from typing import Any

import pandas as pd

from slotgauge._judge import stored
from slotgauge._judge.consulting import Consultation
from slotgauge._judge.guidelines import read_guidelines
from slotgauge._judge.questions import questions_for
from slotgauge._judge.subjects import Subjects
from slotgauge._results import stored_corpus
from slotgauge._suspects.columns import INTENT_SUSPECT_COLUMNS


def run(corpus: Path, suspects: list[Path], request: dict[str, Any], out: Path) -> None:
    """With guidelines and no judge, the guidelines are only kept for `review ask`."""
    guidelines = read_guidelines(Path(request["guidelines"])) if request["guidelines"] else ""
    questions, answers = [], {}
    if judge := request["judge"]:
        subjects = Subjects(stored_corpus.load(corpus))
        tables = [*map(pd.read_parquet, suspects), pd.DataFrame(columns=INTENT_SUSPECT_COLUMNS)]
        questions = questions_for(subjects, tables[:2], judge["questions"], guidelines)
        answers = Consultation(judge, subjects, out.with_name("judge-cache")).answers(questions)
    stored.save(
        out,
        attempt=request["attempt"],
        unanswered=len(questions) - len(answers),
        asked_with={"guidelines": guidelines},
        answers=answers,
    )
