"""Join the corpora's rows into the final tables, and write the manifest and the summary."""

from pathlib import Path
from typing import Any

import pandas as pd

from slotgauge._files import read_json, write_json


def run(measures: list[Path], plans: list[Path], config: dict[str, Any], manifest: Path) -> None:
    by_corpus = dict(zip(config["corpora"], map(read_json, measures), strict=True))
    for name in next(iter(by_corpus.values())):
        table = pd.concat(pd.DataFrame(t[name]).assign(corpus=c) for c, t in by_corpus.items())
        table.to_csv(manifest.parent / f"{name}.tsv", sep="\t", index=False)
    write_json(manifest, {})
