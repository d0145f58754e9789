"""Rasa's YAML. Synonyms, regexes and lookup tables hold no utterances, and are passed over.

nlu:
- intent: book
  examples: |
    - from [Boston](city) to [LA]{"entity": "city", "role": "to"}
"""

import re
from collections.abc import Iterator

from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.diagnostics import LabelField
from slotgauge._io.fields.names import names_a_prediction
from slotgauge._io.formats.rasa.blocks import entries_of
from slotgauge._io.formats.rasa.yaml_blocks import blocks_in
from slotgauge._io.source import Source

_KEY = re.compile(r"""(?:^ *(?:- )?|[#{,] *)["']?([\w-]+)["']?:(?: |$)""")
_NLU = re.compile(
    r"""^ *["']?nlu["']? *:\s*(?:&\S+ *)?(?:\[ *(?:[\]{].*)?|null *|~ *)?(?:#.*)?$""", re.MULTILINE
)


def recognises(source: Source) -> bool:
    return bool(re.search(r"nlu[\"']? *:", source.file.text) and _NLU.search(source.file.text))


def read(source: Source) -> Iterator[AnnotatedText]:
    if source.options.is_prediction:
        _note_fields(source)
    for block in blocks_in(source):
        yield from entries_of(source, block)
        if block.kind == "intent" and not block.examples:
            source.warn(block.line, f"the intent {block.name!r} has no examples.")


def _note_fields(source: Source) -> None:
    """The format has no place for a prediction, but a key or a comment may be named like one."""
    source.diagnostics.field_read = LabelField("examples", 1)
    for number, line in source.file.lines:
        if named := [key for key in _KEY.findall(line) if names_a_prediction(key)]:
            source.diagnostics.fields_unread.append(LabelField(named[0], number))
            return
