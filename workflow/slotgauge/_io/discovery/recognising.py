"""Which format a file is in."""

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.json_records import has_records
from slotgauge._io.discovery.unsupported import refuse_binary_format
from slotgauge._io.formats.listing import FORMATS, KnownBy
from slotgauge._io.source import Source


def recognised_format(source: Source) -> str | None:
    """Return None only for records of no known shape."""
    if name := _first_to_recognise(source, "name"):
        return name
    refuse_binary_format(source.file)
    if not has_records(source.file):
        return _first_to_recognise(source, "text")
    return _first_to_recognise(source, "records") if source.records else "token-lists"


def holds_records(source: Source, format: str) -> bool:
    """Whether the source, once opened in that format, has records and not only lines."""
    return FORMATS[format].known_by == "records" or source.rows is not None


def unknown_format(source: Source) -> SlotgaugeError:
    return source.first_record.error(
        f"no known format has records with the keys {', '.join(source.first_record)[:200]}. Say "
        "which is which with --keys: text=NAME or words=NAME, and labels=NAME or intent=NAME."
    )


def _first_to_recognise(source: Source, known_by: KnownBy) -> str | None:
    candidates = (name for name, format in FORMATS.items() if format.known_by == known_by)
    return next((name for name in candidates if FORMATS[name].reader.recognises(source)), None)
