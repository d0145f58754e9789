"""Corpora before and after their authors or others corrected them, and their default audits.

Each is a folder of PART.original.* and PART.corrected.*; docs/evidence.md names them.
"""

import sys
from typing import NamedTuple

import slotgauge
from corpora import RESULTS
from slotgauge._io.catalog.published import cache_folder
from slotgauge._model.corpus import SPLITS
from slotgauge._model.tasks import tested


class Pair(NamedTuple):
    folder: str
    part: str = "*"  # the one file of a corpus with no splits
    developed_on: tuple[str, ...] = ()  # the splits on which choices were made
    reported_on: tuple[str, ...] = ("test",)
    suspects: str = "test"
    out_of_scope: tuple[str, ...] = ()


PAIRS = {
    "stockmark-ja": Pair("stockmark-ja", "all"),
    "crossner-literature": Pair("crossner", "literature"),
    "crossner-music": Pair("crossner", "music"),
    "uner-en-pud": Pair("uner-en-pud", "test"),
    "barner-1": Pair("barner-wiki", "annotator1"),
    "persian-atis": Pair("persian-atis", "*", ("train",), ("test",), "all"),
    "weibo": Pair("weibo", "*", ("test",), ()),
    "idner": Pair("idner", "*", ("test",), ()),
    "crossner-ai": Pair("crossner", "ai", ("test",), ()),
    "barner-2": Pair("barner-wiki", "annotator2", ("test",), ()),
}
NO_INTENT = ("NO_NODES_DETECTED",)
INTENT_PAIRS = {
    "hint3-sofmattress": Pair("hint3-sofmattress", out_of_scope=NO_INTENT),
    "hint3-powerplay11": Pair("hint3-powerplay11", "*", ("test",), (), out_of_scope=NO_INTENT),
}
# I2 plays no part here, so its classifier is cut short.
WITHOUT_I2 = {"folds": 2, "classifier_rounds": 1}


def files_of(name, version):
    """Return the `original` or the `corrected` files, as `slotgauge.audit` takes them."""
    pair = (PAIRS | INTENT_PAIRS)[name]
    folder = cache_folder().resolve().parent / "corrected" / pair.folder
    if not folder.is_dir():
        sys.exit(f"Put {name} in {folder}")
    files = {file.name.split(".")[0]: file for file in folder.glob(f"{pair.part}.{version}.*")}
    if len(files) == 1:
        return {"path": files[pair.part]}
    return {split: files[split] for split in SPLITS if split in files}


def corrections(name, corpus):
    """Return the corrected version of each of the audited corpus's utterances, by split."""
    by_split = {}
    for key, file in files_of(name, "corrected").items():
        split = "test" if key == "path" else key
        original = tested(corpus) if split == "test" else corpus.split(split)
        by_split[split] = slotgauge.read_corpus(file).utterances
        assert [u.words for u in by_split[split]] == [u.words for u in original]
    return by_split


def audit_of(name):
    """Audit the original labels.

    With `--stored`, a finished audit is taken as it is, even if a member has changed since.
    """
    out = RESULTS / "corrected" / name
    if "--stored" in sys.argv:
        return slotgauge.Results(out)
    pair = (PAIRS | INTENT_PAIRS)[name]
    options = {"suspects": pair.suspects, **WITHOUT_I2}
    if pair.out_of_scope:
        options["out_of_scope"] = list(pair.out_of_scope)
    return slotgauge.audit(**files_of(name, "original"), name=name, out=out, **options)
