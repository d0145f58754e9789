"""Whether a file looks like a corpus, judged without reading it as one."""

import re
from pathlib import Path

from slotgauge._io.fields.names import usual_roles
from slotgauge._io.limits import MAX_FILE_BYTES

_SUFFIX_OF_A_CORPUS = re.compile(
    r"\.(?:conll.*|iob2?|bio|bioes|bmes|jsonl|jsonlines|ndjson|parquet|arrow|spacy|ann)"
    r"(?:\.(?:gz|bz2|xz|zst|zip|dvc|bak|old|orig)|~)?$",
    re.IGNORECASE,
)
_YAML_NLU = re.compile(
    r"""^[ \t]*["']?nlu["']? *:[ \t]*(?:\[\] *)?(?:#.*)?(?:\Z|\n\s*(?:[-#]|\Z))"""
    r"""|^["']?nlu["']? *:""",
    re.MULTILINE,
)
_RASA_NLU = {
    ".yml": _YAML_NLU,
    ".yaml": _YAML_NLU,
    ".md": re.compile(r"^## *(?:intent|synonym|regex|lookup) *:", re.MULTILINE),
    ".json": re.compile(r'\A\s*\{\s*"rasa_nlu_data"|^\s*"rasa_nlu_data"\s*:', re.MULTILINE),
}
RASA_SUFFIXES = _RASA_NLU.keys()
_EXAMPLES = re.compile(r"^[ \t-]*(?:examples|utterances) *:|^## *intent *:", re.MULTILINE)
# Pairs of a text and its labels, as spaCy and CLINC have them, name no field for the text.
_PAIRS = re.compile(r'"\s*,\s*\{\s*"entities"\s*:|"(?:train|test)"\s*:\s*\[\s*\[\s*"')
_TAG = re.compile(r"O|[BIESLUM]-\S+|\S+-[BI]")
_START_LOOKED_AT, _LINES_LOOKED_AT = 20_000, 50


def is_plainly_data(path: Path) -> bool:
    """Whether its name or its start shows labelled text. A folder here is one of `seq.in` files."""
    if path.is_dir() or _SUFFIX_OF_A_CORPUS.search(path.name) or is_rasa_nlu(path):
        return True
    start = _text_of(path, _START_LOOKED_AT)
    if start.lstrip().startswith(("{", "[")):
        keys = re.findall(r'"(\w+)"\s*:\s*["\[\d]', start)
        return (
            _names_text_and_labels(keys) or "rasa_nlu_data" in start or bool(_PAIRS.search(start))
        )
    if start.startswith("#FORMAT=WebAnno") or ("intent" in start and _EXAMPLES.search(start)):
        return True
    lines = [line for line in start.split("\n") if line.strip() and not line.startswith("#")]
    has_a_header = bool(lines) and _names_text_and_labels(re.split(r"[,;\t]", lines[0]))
    first = lines[:_LINES_LOOKED_AT]
    return has_a_header or 2 * sum(map(_has_words_and_tags, first)) > len(first)


def is_rasa_nlu(path: Path) -> bool:
    """Stories, rules, responses and settings are not."""
    pattern = _RASA_NLU.get(path.suffix.lower())
    if pattern is None:
        return False
    size = _START_LOOKED_AT if path.suffix.lower() == ".json" else MAX_FILE_BYTES
    return bool(pattern.search(_text_of(path, size)))


def is_blank(path: Path) -> bool:
    """Whether it has nothing but comments and Rasa's `version:`."""
    lines = _text_of(path, MAX_FILE_BYTES).split("\n")
    return path.is_file() and all(re.match(r"\s*(?:#|version *:|$)", line) for line in lines)


def _names_text_and_labels(names: list[str]) -> bool:
    roles = usual_roles(dict.fromkeys(name.rstrip("0123456789") for name in names))
    has_text = any(roles[role] for role in ("text", "words", "word"))
    return has_text and any(roles[role] for role in ("tags", "spans", "intent", "tag"))


def _has_words_and_tags(line: str) -> bool:
    """A list of labels has tags too, but at most a number beside each."""
    cells = [cell for cell in re.split(r"[\s,;]+", line) if cell and not cell.isdecimal()]
    return 0 < sum(bool(_TAG.fullmatch(cell)) for cell in cells) < len(cells)


def _text_of(path: Path, size: int) -> str:
    """What is looked for is ASCII, so the encoding does not matter."""
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        data = file.read(size).replace(b"\0", b"").replace(b"\r", b"\n")
    return data.lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1")
