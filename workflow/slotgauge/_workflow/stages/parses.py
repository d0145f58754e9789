"""Write the grammar's test parses as a table."""

from pathlib import Path

import pandas as pd

from slotgauge._files import read_json, written_atomically


def run(trials: Path, out: Path) -> None:
    with written_atomically(out) as scratch:
        pd.DataFrame(read_json(trials)["parses"]).to_parquet(scratch)
