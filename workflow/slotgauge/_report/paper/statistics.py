"""A corpus's size by split: its documents, sentences and words, and the uses of each label."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from slotgauge._checks.group_names import reused_names
from slotgauge._model.corpus import SPLITS, Corpus, Utterance
from slotgauge._model.intents import intent_counts
from slotgauge._model.spans import inner_spans
from slotgauge._model.tasks import has_documents, has_own_splits, word_count
from slotgauge._report.paper.table import Block, Cell, Row, Table
from slotgauge._report.wording import Nouns

_ON_WORDS = "Words are the corpus's own tokens, or slotgauge's where it gives plain text."


class Size(NamedTuple):
    groups: int
    utterances: int
    words: int
    different_words: int
    spans: Counter[str]
    nested: int
    with_gaps: int
    intents: Counter[str]


def sizes(corpus: Corpus) -> dict[str, Size]:
    """Return the size of each split that there is, and then of `all`."""
    names = SPLITS if has_own_splits(corpus) else ()
    splits = {name: split for name in names if (split := corpus.split(name))}
    counts_groups = has_documents(corpus.utterances)

    def size(parts: Sequence[Sequence[Utterance]]) -> Size:
        utterances = [utterance for part in parts for utterance in part]
        return _size(utterances, _group_count(parts) if counts_groups else 0)

    whole = size(list(splits.values()) or [corpus.utterances])
    return {name: size([split]) for name, split in splits.items()} | {"all": whole}


def _group_count(splits: Sequence[Sequence[Utterance]]) -> int:
    """Some corpora number their documents anew in each split, so a name alone tells too little."""
    count = 0
    for place, split in enumerate(splits):
        new = {utterance.group for utterance in split if utterance.group}
        for earlier in splits[:place]:
            new -= {utterance.group for utterance in earlier} - reused_names(split, earlier)
        count += len(new)
    return count


def _size(utterances: Sequence[Utterance], groups: int) -> Size:
    spans = [span for utterance in utterances for span in utterance.spans]
    return Size(
        groups=groups,
        utterances=len(utterances),
        words=word_count(utterances),
        different_words=len({word for utterance in utterances for word in utterance.words}),
        spans=Counter(span.slot for span in spans),
        nested=sum(len(inner_spans(utterance.spans)) for utterance in utterances),
        with_gaps=sum(bool(span.gaps) for span in spans),
        intents=intent_counts(utterances),
    )


def statistics(by_split: dict[str, Size], nouns: Nouns, most_labels: int | None = None) -> Table:
    """Spans and intents share `most_labels` rows, and their rarest labels are summed."""
    columns, whole = list(by_split.values()), by_split["all"]
    groups = "documents" if nouns.utterance == "sentence" else "groups"
    general = [
        *_row(groups, (size.groups for size in columns)),
        *_row(f"{nouns.utterance}s", (size.utterances for size in columns)),
        *_row("Words", (size.words for size in columns)),
        *_row("Different words", (size.different_words for size in columns)),
    ]
    most_types, most_intents = _shared(most_labels, len(whole.spans), len(whole.intents))
    on_spans = [
        *_row(f"{nouns.slot_name}s", (len(size.spans) for size in columns)),
        *_row(nouns.values, (size.spans.total() for size in columns)),
        *_by_label([size.spans for size in columns], most_types),
        *_row(f"Nested {nouns.values}", (size.nested for size in columns)),
        *_row("With a gap", (size.with_gaps for size in columns)),
    ]
    on_intents = [
        *_row("Intents", (len(size.intents) for size in columns)),
        *_row("With an intent", (size.intents.total() for size in columns)),
        *_by_label([size.intents for size in columns], most_intents),
    ]
    parts = [part for part in (general, on_spans, on_intents) if part]
    has_labels = any(isinstance(row[0], Cell) for part in parts for row in part)
    caption = ["Counts by split and by label." if has_labels else "Counts by split."]
    caption += _caption(by_split, nouns, groups)
    return Table([Block(["", *map(str.capitalize, by_split)], parts)], caption)


def overview(corpora: dict[str, dict[str, Size]]) -> Table:
    """A row for each corpus, where the statistics of all would not fit a page."""
    wholes = [by_split["all"] for by_split in corpora.values()]
    counts = {
        split.capitalize(): [
            one[split].utterances if split in one else 0 for one in corpora.values()
        ]
        for split in (*SPLITS, "all")
    }
    counts |= {
        "Words": [whole.words for whole in wholes],
        "Types": [len(whole.spans) for whole in wholes],
        "Spans": [whole.spans.total() for whole in wholes],
        "Nested": [whole.nested for whole in wholes],
        "Intents": [len(whole.intents) for whole in wholes],
    }
    columns = {heading: column for heading, column in counts.items() if any(column)}
    rows = [
        [name, *(f"{count:,}" if count else "" for count in its_counts)]
        for name, *its_counts in zip(corpora, *columns.values(), strict=True)
    ]
    caption = ["Each corpus's examples by split and in all, and its words and labels.", _ON_WORDS]
    if any(len(by_split) == 1 for by_split in corpora.values()):
        caption.append("A corpus with no splits is cross-validated.")
    if "Nested" in columns:
        caption.append("Nested spans lie inside a longer one, and also count as spans.")
    return Table([Block(["Corpus", *columns], [rows])], caption)


def _row(name: str, counts: Iterable[int]) -> list[Row]:
    """A row of zeros is left out."""
    cells = [f"{count:,}" for count in counts]
    return [[name.capitalize(), *cells]] if set(cells) != {"0"} else []


def _shared(rows: int | None, types: int, intents: int) -> tuple[int, int]:
    """Each list has half of the rows, and those that the other does not need."""
    if rows is None:
        return types, intents
    return max(rows // 2, rows - intents), max(rows // 2, rows - types)


def _by_label(columns: Sequence[Counter[str]], most: int) -> Iterator[Row]:
    if most < min(2, len(columns[-1])):  # one row for all labels would repeat their total
        return
    labels = sorted(columns[-1], key=lambda label: (-columns[-1][label], label))
    listed = len(labels) if len(labels) <= most else most - 1
    rows = [(label, [label]) for label in labels[:listed]]
    rows += [(f"({len(rest)} others)", rest)] if (rest := labels[listed:]) else []
    for name, its in rows:
        counts = (sum(column[label] for label in its) for column in columns)
        yield [Cell(name, is_indented=True), *(f"{count:,}" for count in counts)]


def _caption(by_split: dict[str, Size], nouns: Nouns, groups: str) -> Iterator[str]:
    *splits, whole = by_split.values()
    yield _ON_WORDS
    if not splits:
        yield "The audit cross-validates on the whole corpus."
    if whole.groups and groups == "groups":
        yield "A group is a dialogue or a document."
    if sum(split.groups for split in splits) > whole.groups:
        yield f"Some {groups} are in more than one split."
    if whole.nested:
        yield f"Nested {nouns.values} lie inside a longer one, and also count under their label."
    if any("#" in intent for intent in whole.intents):
        yield f"Several intents on one {nouns.utterance} count as one combined intent."
