"""Corpora before and after their authors or others corrected them, and their default audits.

Each is a folder of PART.original.conll and PART.corrected.conll; docs/label-errors.md names them.
"""

import sys
from typing import NamedTuple

import slotgauge
from corpora import RESULTS
from slotgauge._io.catalog.published import cache_folder
from slotgauge._model.tasks import tested


class Pair(NamedTuple):
    folder: str
    part: str  # the one that is tested
    is_for_development: bool = False


PAIRS = {
    "weibo": Pair("weibo", "test", True),
    "idner": Pair("idner", "test", True),
    "crossner-ai": Pair("crossner", "ai", True),
    "barner-2": Pair("barner-wiki", "annotator2", True),
    "stockmark-ja": Pair("stockmark-ja", "all"),
    "crossner-literature": Pair("crossner", "literature"),
    "crossner-music": Pair("crossner", "music"),
    "uner-en-pud": Pair("uner-en-pud", "test"),
    "barner-1": Pair("barner-wiki", "annotator1"),
}
# I2 plays no part here, so its classifier is cut short.
WITHOUT_I2 = {"folds": 2, "classifier_rounds": 1}


def audited(name, kind="corrected", **options):
    """Return the audit of the original labels, and the corrected utterances of what it tested.

    Audits with other `options` are kept apart, in the folder `kind`.
    """
    pair = PAIRS[name]
    folder = cache_folder().resolve().parent / "corrected" / pair.folder
    if not folder.is_dir():
        sys.exit(f"Put {name} in {folder}")
    files = {"path": folder / f"{pair.part}.original.conll"}
    if (folder / "train.original.conll").exists():
        files = {split: folder / f"{split}.original.conll" for split in ("train", "dev", "test")}
    results = slotgauge.audit(
        **files, name=name, out=RESULTS / kind / name, **WITHOUT_I2, **options
    )
    corrected = slotgauge.read_corpus(folder / f"{pair.part}.corrected.conll").utterances
    assert [u.words for u in corrected] == [u.words for u in tested(results.corpus())]
    return results, corrected
