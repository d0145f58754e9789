"""`read_corpus`, which needs none of the libraries that an audit does."""

from slotgauge._api.arguments import Data, Labels, read_options
from slotgauge._io.in_memory import read_given
from slotgauge._model.corpus import Corpus


def read_corpus(
    path: Data,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    labels: Labels = None,
    columns: str | None = None,
    keys: str | None = None,
) -> Corpus:
    """Read files or folders in any of the formats of docs/formats.md, or data in memory."""
    options = read_options(format, encoding, labels, columns, keys)
    return read_given(path, "corpus", options)
