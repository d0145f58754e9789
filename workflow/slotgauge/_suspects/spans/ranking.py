"""The ranked table of suspect spans."""

from collections.abc import Collection, Sequence
from typing import Any

import pandas as pd

from slotgauge._members.pretrained.vectors import Vectors
from slotgauge._model.corpus import Corpus
from slotgauge._model.spans import Span, in_order, tags_of
from slotgauge._model.written_text import plain, spans_within, with_brackets
from slotgauge._suspects.columns import SUSPECT_COLUMNS
from slotgauge._suspects.held_out import HeldOut
from slotgauge._suspects.spans.copies import conflicting_spans
from slotgauge._suspects.spans.edits import overlap
from slotgauge._suspects.spans.flat import flat_suspects
from slotgauge._suspects.spans.inner import inner_suspects
from slotgauge._suspects.spans.precedents import Precedents
from slotgauge._suspects.spans.suspect import Suspect
from slotgauge._suspects.table import WITH_PRECEDENTS, Phrase, suspects_table


def find_suspects(
    corpus: Corpus,
    parts: Sequence[HeldOut],
    vectors: Vectors | None = None,
    ignored: Collection[str] = (),
) -> pd.DataFrame:
    """No suspect removes, changes or adds a span of an `ignored` slot."""
    finders = (flat_suspects, inner_suspects)
    found = [one for part in parts for find in finders for one in find(corpus, part, ignored)]
    found.sort(key=lambda suspect: -suspect.score)

    rows, disputes = _conflicts(corpus, found, ignored)
    found = [
        s for s in found if not (s.utterance in disputes and overlap(s, disputes[s.utterance]))
    ]
    phrases = [Phrase(*suspect[:3]) for suspect in found[:WITH_PRECEDENTS]]
    precedents = dict(enumerate(Precedents(corpus, vectors).similar(phrases) if phrases else ()))
    rows += [_row(corpus, suspect, precedents.get(n, [])) for n, suspect in enumerate(found)]
    return suspects_table(corpus, rows, SUSPECT_COLUMNS)


def _conflicts(
    corpus: Corpus, found: Sequence[Suspect], ignored: Collection[str]
) -> tuple[list[dict[str, Any]], dict[int, Suspect]]:
    """Return a row for each copy that dissents, and the words in dispute of every copy."""
    doubts = {suspect.utterance: suspect.score for suspect in reversed(found)}
    rows, disputes = [], dict[int, Suspect]()
    for number, (conflict, suspects) in enumerate(conflicting_spans(corpus, doubts, ignored), 1):
        disputes |= suspects
        for index in (index for index, one in suspects.items() if one.old != one.new):
            rivals = [Phrase(*suspects[n][:3]) for n in conflict.rivals_of(index) if n in suspects]
            copies = [copy for copy in conflict.copies if copy != index]
            rows.append(
                _row(corpus, suspects[index], rivals) | {"conflict": number, "copies": copies}
            )
    return rows, disputes


def _row(corpus: Corpus, suspect: Suspect, precedents: Sequence[Phrase]) -> dict[str, Any]:
    utterance, (_, start, end, old, new, *_) = corpus.utterances[suspect.utterance], suspect
    kept = [s for s in spans_within(utterance.spans, start, end) if s not in old and not s.gaps]

    def tags(spans: Sequence[Span]) -> list[str]:
        return tags_of(spans, end)[start:]

    return suspect._asdict() | {
        "reference": " ".join(tags(old)),
        "proposed": " ".join(tags(new)),
        "text": plain(utterance, start, end),
        "proposed_tags": tags(new),
        "proposed_spans": [span._asdict() for span in in_order([*kept, *new])],
        "similar": [with_brackets(corpus.utterances[one.utterance]) for one in precedents],
        "precedents": precedents,
    }
