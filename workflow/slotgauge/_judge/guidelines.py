"""The user's rules for labelling, which go with every question."""

from pathlib import Path

from slotgauge._io.containers.file import File

_LONGEST = 50_000


def read_guidelines(path: Path) -> str:
    file = File(path)
    try:
        text = "\n".join(file.data.decode("utf-8-sig").splitlines()).strip()
    except UnicodeDecodeError:
        raise file.error(None, "guidelines should be plain text. Save them as UTF-8.") from None
    if "\0" in text:
        raise file.error(None, "guidelines should be plain text, with no NUL. Save them as UTF-8.")
    if not text:
        raise file.error(None, "it is empty. Write your rules in it, or leave out --guidelines.")
    if len(text) > _LONGEST:
        raise file.error(None, f"guidelines may have {_LONGEST:,} characters. Shorten them.")
    return text
