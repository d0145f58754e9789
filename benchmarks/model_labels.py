"""What it costs to train on a language model's labels in the place of people's.

    python benchmarks/model_labels.py FILE

FILE is train_shuffle_42_demo_pool_std_500.json, from Emma1066/Self-Improve-Zero-Shot-NER on GitHub.
It has both kinds of labels for 500 sentences of WikiGold. The test set is the rest of WikiGold.
"""

import json
import subprocess
import sys

from corpora import RESULTS, load
from slotgauge import read_corpus

FOLDER = RESULTS / "model-labels"
KEYS = {"people": "label", "model": "self_annotate.prediction"}
NAMES = {"PER": "Person", "LOC": "Location", "ORG": "Organization", "MISC": "Miscellaneous"}


def slotgauge(*arguments, shown=False):
    output = None if shown else subprocess.DEVNULL
    subprocess.run([sys.executable, "-m", "slotgauge", *arguments], stdout=output, check=True)


def other_sentences(train):
    """They are given as text, so that they are cut into words as the training sets are."""
    seen = {"".join(utterance.words) for utterance in train}
    for u in load("wikigold").utterances:
        if "".join(u.words) not in seen:
            spans = [
                [u.offsets[s.start][0], u.offsets[s.end - 1][1], NAMES[s.slot]] for s in u.spans
            ]
            yield {"text": u.text, "label": spans, "group": u.group}


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    files, test = {name: FOLDER / f"{name}.jsonl" for name in KEYS}, FOLDER / "test.jsonl"
    for name, file in files.items():
        file.unlink(missing_ok=True)
        slotgauge("convert", sys.argv[1], file, "--keys", f"labels={KEYS[name]}")
    slotgauge("agree", *files.values(), shown=True)
    records = other_sentences(read_corpus(files["people"]).utterances)
    test.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    for name, file in files.items():
        slotgauge(
            "audit", "--train", file, "--test", test, "--models", "crf", "--out", FOLDER / name
        )
    slotgauge("diff", *(FOLDER / name for name in files), shown=True)
