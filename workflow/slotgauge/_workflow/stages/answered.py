"""Write one of a corpus's tables of suspects, with whatever a judge has answered."""

import shutil
from pathlib import Path

from slotgauge._files import written_atomically


def run(corpus: Path, suspects: list[Path], judged: list[Path], given: Path, out: Path) -> None:
    """`suspects` are the committee's tables. An answer that was `given` overrules a server's."""
    own = [path.name for path in suspects].index(out.name)
    with written_atomically(out) as scratch:
        if judged or given.exists():
            _write_with_answers(corpus, suspects, [*judged, given], own, scratch)
        else:
            shutil.copyfile(suspects[own], scratch)


def _write_with_answers(
    corpus: Path, suspects: list[Path], answer_files: list[Path], own: int, out: Path
) -> None:
    # Most audits have no judge, and these imports take ten times as long as the copy.
    import pandas as pd

    from slotgauge._judge.stored import standing
    from slotgauge._judge.subjects import Subjects
    from slotgauge._results import stored_corpus
    from slotgauge._suspects.judged import with_answers

    subjects = Subjects(stored_corpus.load(corpus))
    answers = dict(pair for file in answer_files for pair in standing(file, subjects).items())
    with_answers(list(map(pd.read_parquet, suspects)), answers)[own].to_parquet(out)
