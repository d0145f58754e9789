"""A row of a log, a batch file or a fine-tuning file of a language model's interface."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Exchange(NamedTuple):
    """`answer` is for `read_answers`. `prompt` is the user's last message, if the row has it."""

    id: str | None
    prompt: str | None
    answer: Any


def exchange_in(row: Mapping[str, Any]) -> Exchange | None:
    """Return None if the row is of no such file."""
    if "custom_id" not in row or not row.get("response"):
        return None
    message = row["response"]["body"]["choices"][0]["message"]
    return Exchange(row["custom_id"], None, message["content"])
