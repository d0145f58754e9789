"""The two files of a corpus's folder that hold users' messages. docs/traffic.md has their columns.

They are no tables of `tables.py`, since those are also written for publishing.
"""

from pathlib import Path

import pandas as pd

from slotgauge._files import written_atomically
from slotgauge._results import layout
from slotgauge._results.tsv import read_tsv, write_tsv

MESSAGE_COLUMNS = [
    *("rank", "line", "text", "count", "intent", "spans", "confidence", "unfamiliar"),
    *("is_unfamiliar", "topic", "in_corpus", "live_intent", "live_confidence"),
]
_TOPIC_TEXTS = ["words", "nearest_intent", "example_1", "example_2", "example_3"]
TOPIC_COLUMNS = ["topic", "messages", "different", "share", "unfamiliar", *_TOPIC_TEXTS]


def save(messages: pd.DataFrame, topics: pd.DataFrame, folder: Path) -> None:
    spans = messages["spans"].map(lambda its: [span._asdict() for span in its])
    with written_atomically(folder / layout.TRAFFIC) as scratch:
        messages.assign(spans=spans)[MESSAGE_COLUMNS].to_parquet(scratch, index=False)
    write_tsv(topics.reindex(columns=TOPIC_COLUMNS), folder / layout.TRAFFIC_TOPICS, _TOPIC_TEXTS)


def read_topics(path: Path) -> pd.DataFrame:
    return read_tsv(path, _TOPIC_TEXTS)
