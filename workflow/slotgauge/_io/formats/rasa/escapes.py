r"""Escapes such as `\u00e9`, which Rasa decodes in a YAML file only if it is all ASCII."""

import json
import re

from slotgauge._io.containers.file import File

# Two backslashes stay as they are, and start no escape.
ESCAPE = re.compile(
    r"\\\\|\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}"
    r"|\\u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|\\U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}"
)
_WHOLE_OR_BROKEN = re.compile(rf"{ESCAPE.pattern}|(?P<broken>\\[uU]\w{{0,8}})")


def decodes_escapes(file: File) -> bool:
    return file.text.isascii() and file.path.suffix != ".md"


def decoded(file: File, text: str) -> str:
    """Return a piece of the file as Rasa reads it."""
    if "\\" not in text or not decodes_escapes(file):
        return text
    return ESCAPE.sub(lambda escape: unescaped(escape[0]), text)


def unescaped(escape: str) -> str:
    halves = escape.encode().decode("raw_unicode_escape")
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def encoded(file: File, text: str) -> str:
    """Return new text for the file. One letter beyond ASCII would switch off all its escapes."""
    if text.isascii() or not decodes_escapes(file) or decoded(file, file.text) == file.text:
        return text
    return "".join(c if c.isascii() else json.dumps(c).strip('"') for c in text)


def require_whole_escapes(file: File) -> None:
    for match in _WHOLE_OR_BROKEN.finditer(file.text) if file.as_written.isascii() else ():
        if match["broken"]:
            raise file.error(
                file.text.count("\n", 0, match.start()) + 1,
                f"Rasa takes {match[0]} for a broken escape, and refuses the file. Write the "
                "character itself, or double the backslash.",
            )
