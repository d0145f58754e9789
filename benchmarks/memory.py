"""Peak memory and time of `slotgauge check` on files made to be as costly as the limits allow.

python benchmarks/memory.py [SHAPE ...]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

from slotgauge._io.limits import MAX_FILE_BYTES, MAX_PIECES, MAX_UTTERANCES
from slotgauge._report.markup import markdown


def repeated(piece, most):
    return piece * min(most, MAX_FILE_BYTES // len(piece.encode()) - 1)


def one_text(words):
    spans = [[3 * n, 3 * n + 2, "x"] for n in reversed(range(words))]
    return json.dumps({"text": "ab " * words, "label": spans}, separators=(",", ":"))


SHAPES = {
    "columns": lambda: repeated("ab O\ncd B-x\nef O\n\n", MAX_UTTERANCES - 1),
    "wide columns": lambda: repeated("ab cd ef gh ij O\n" * 3 + "\n", MAX_UTTERANCES - 1),
    "table": lambda: (
        "word,tag,id\n"
        + "".join(f"w{n % 9999},I-x,{n // 4}\n" for n in range(MAX_PIECES - 400_000))
    ),
    "blank lines": lambda: "a O\nb B-x" + "\n" * (MAX_PIECES - 1),
    "token lists": lambda: repeated(
        '{"tokens":["ab","cd","ef","gh"],"tags":["O","B-x","O","B-y"]}\n', MAX_UTTERANCES
    ),
    "empty objects": lambda: (
        '{"text":"a","label":[],"x":[' + '{"a":"bc"},' * (MAX_PIECES - 9) + "0]}"
    ),
    "Rasa": lambda: (
        "nlu:\n- intent: a\n  examples:\n"
        + repeated("  - text: ab [cd](x) ef [gh](y)\n", MAX_UTTERANCES - 9)
    ),
    "400,000 spans in reverse": lambda: one_text(400_000),
    "2,600,000 spans in reverse": lambda: one_text(2_600_000),
}


def measure(shape):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "corpus")
        path.write_text(SHAPES[shape](), encoding="utf-8")
        command = [sys.executable, "-m", "slotgauge", "check", path]
        started = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        return {
            "file": shape,
            "MiB": path.stat().st_size / 2**20,
            "read": status == 0,
            "seconds": time.perf_counter() - started,
            "CPU seconds": usage.ru_utime + usage.ru_stime,
            "peak GB": usage.ru_maxrss * 1024 / 1e9,
        }


if __name__ == "__main__":
    print(markdown(pd.DataFrame(map(measure, sys.argv[1:] or SHAPES))))
