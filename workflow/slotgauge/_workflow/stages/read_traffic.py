"""Read a file of traffic. Nothing here depends on a corpus, so all corpora share the result."""

from pathlib import Path
from typing import Any

from slotgauge._files import write_json
from slotgauge._io.traffic.reading import read_traffic
from slotgauge._traffic.plain_words import plain_words


def run(source: dict[str, Any], out: Path) -> None:
    """`source` has the file's `path`, and its `keys` and `encoding` or None."""
    traffic = read_traffic(Path(source["path"]), source["keys"], source["encoding"])
    plain = {text: plain_words(text) for text in {message.text for message in traffic.messages}}
    lines = [message._asdict() | {"words": plain[message.text]} for message in traffic.messages]
    about = {"left_out": traffic.left_out, "read_as": traffic.read_as}
    write_json(out, about | {"lines": lines}, indent=None)
