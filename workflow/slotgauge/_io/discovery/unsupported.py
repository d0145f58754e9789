"""Known formats that are not read, so that a file in one of them is told so by name."""

import re

from slotgauge._io.containers.file import File

_UNPACK = "Unpack it first."
# The start of the file, the format's name, and what to do.
_BY_BYTES = (
    (
        rb"PK\x03\x04(?s:.*)(?:xl/|Content_Types|opendocument)",
        "a workbook or an office document",
        "Save it as CSV.",
    ),
    (rb"PK\x03\x04", "a zip archive", _UNPACK),
    (rb"\x1f\x8b", "a gzip archive", _UNPACK),
    (rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|(?s:.{257})ustar", "an archive", _UNPACK),
    (rb"\xd0\xcf\x11\xe0", "an old Excel workbook", "Save it as CSV."),
    (rb"\x80[\x02-\x05]", "a Python pickle", "Loading one can run code. Save it as JSON Lines."),
    (rb"%PDF-", "a PDF document", "Give the annotated corpus."),
    (
        rb"SQLite format 3",
        "an SQLite database",
        "Export it as JSON Lines, as with `prodigy db-out`.",
    ),
    (
        rb"version https://git-lfs",
        "a Git LFS pointer",
        "Run `git lfs pull` to fetch the file itself.",
    ),
)
_EXPORT = "Export it as CoNLL or JSON Lines."
_BY_TEXT = (
    (r"\A\s*(?:<\?xml.*\s*)?<xmi:XMI", "UIMA XMI", "Export it as WebAnno TSV 3."),
    (r"\A\s*(?:<\?xml[^>]*>\s*)?(?:<!DOCTYPE[^>]*>\s*)?<collection", "BioC XML", _EXPORT),
    (r"\A\s*(?:<\?xml |<!DOCTYPE |<html[ >]|<TEI[ >]|<DOC[ >]\s*<)", "XML or HTML", _EXPORT),
    (r"\A\s*\d+\|t\|.*\n\d+\|a\|", "PubTator", _EXPORT),
    (
        r"(?m)^#FORMAT=WebAnno TSV [12]|^ ?# ?(?:webanno\.custom|de\.tudarmstadt)",
        "WebAnno TSV 2",
        "Export it as TSV 3.",
    ),
    (
        r"(?m)^#begin document",
        "CoNLL-2012, with its entities in brackets",
        "Convert them to IOB tags.",
    ),
    (r"(?m)^%\[.+\].*\n\s+\S", "a Chatito grammar", "Generate a Rasa file from it."),
    (r"(?m)^# ?\w+\n- .*\{@?\w+ ?=", "a LUIS .lu file", _EXPORT),
    (
        r"(?ms)\A(?!.*^nlu *:).*^(?:stories|rules|responses|intents|pipeline) *:\s*$",
        "a Rasa file with no `nlu:`",
        "Name the project's folder.",
    ),
    (r'"interactionModel"\s*:', "an Alexa interaction model", _EXPORT),
    (r'"userDefined"\s*:|"usersays"', "a Dialogflow export", "Run `rasa data convert nlu` on it."),
    (
        r'"_referenced_fss"\s*:|"%FEATURE_STRUCTURES"\s*:',
        "UIMA CAS JSON",
        "Export it as WebAnno TSV 3.",
    ),
)
_START_LOOKED_AT = 20_000


def refuse_binary_format(file: File) -> None:
    start = file.data[:_START_LOOKED_AT]
    for pattern, name, remedy in _BY_BYTES:
        if re.match(pattern, start):
            raise file.error(None, f"this is {name}, which slotgauge does not read. {remedy}")


def refuse_text_format(file: File) -> None:
    """Call this once a file has failed to read, since a corpus may quote any of these."""
    start = file.data[:_START_LOOKED_AT].decode(errors="replace").lstrip("\ufeff").replace("\r", "")
    for pattern, name, remedy in _BY_TEXT:
        if re.search(pattern, start):
            raise file.error(1, f"this is {name}, which slotgauge does not read. {remedy}")
