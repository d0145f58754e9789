"""Everything that a corpus's traffic says of it, as tables."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from slotgauge._members.pretrained.vectors import SentenceVectors
from slotgauge._model.corpus import Corpus, Utterance, Words
from slotgauge._model.intents import intent_counts, spellings
from slotgauge._model.scope import scope_of
from slotgauge._model.tasks import audit_tasks, has_own_splits, tested, tested_indices
from slotgauge._stats.units import Numbers, units_of
from slotgauge._traffic.familiarity import UNLIKE_ANYTHING, Familiarity
from slotgauge._traffic.labelling_order import labelling_order
from slotgauge._traffic.live_model import compare_live_model
from slotgauge._traffic.plain_words import plain_words
from slotgauge._traffic.proposals import Proposer, Spelling
from slotgauge._traffic.resemblance import Side, resemblance
from slotgauge._traffic.shares import label_shares, share_of
from slotgauge._traffic.topics import NO_TOPIC, topic_numbers, topic_table
from slotgauge._traffic.vectors import Vectors, vectors_of


class Study(NamedTuple):
    """Only `messages` and `topics` hold users' words."""

    figures: dict[str, Any]
    labels: pd.DataFrame
    live: pd.DataFrame
    messages: pd.DataFrame
    topics: pd.DataFrame


def study(
    corpus: Corpus,
    lines: pd.DataFrame,
    pretrained: SentenceVectors | None = None,
    unit: str | None = None,
) -> Study:
    """`lines` has a row for each message sent: line, text, words, live_intent, live_confidence.

    `pretrained` has a vector for the plain words of each message and of each utterance.
    """
    own = [plain_words(utterance.text) for utterance in corpus.utterances]
    rows = {words: row for row, words in enumerate(dict.fromkeys([*own, *lines["words"]]))}
    meanings = pretrained.of([Utterance(words) for words in rows]) if pretrained else None
    vectors = vectors_of(list(rows), meanings)
    del meanings  # `vectors` has a copy
    lines = lines.assign(message=pd.factorize(lines["words"])[0])
    test = _different(_test_lines(corpus, own, unit), rows)
    messages = _different(lines, rows).join(_live_answers(lines))
    shared_units = messages["row"].map(test.set_index("row")["unit"])
    messages["unit"] = shared_units.fillna(len(own) + messages["row"]).astype(int)

    is_trained = [u.split == "train" or not has_own_splits(corpus) for u in corpus.utterances]
    train = [u for u, trained in zip(corpus.utterances, is_trained, strict=True) if trained]
    training = list(dict.fromkeys(w for w, trained in zip(own, is_trained, strict=True) if trained))
    familiarity = Familiarity(vectors[[rows[words] for words in training]])
    of_messages, counts = vectors[messages["row"]], messages["count"].to_numpy()
    messages["nearest"] = familiarity.nearest(of_messages)
    if has_own_splits(corpus):
        test["nearest"] = familiarity.nearest(vectors[test["row"]])
    else:
        test["nearest"] = familiarity.nearest_within_training()
    for side in (test, messages):
        side["unfamiliar"] = familiarity.unfamiliar(side["nearest"].to_numpy())
        side["is_unfamiliar"] = side["unfamiliar"] > UNLIKE_ANYTHING

    messages, labels = _with_proposals(corpus, train, test, messages, pretrained)
    messages["nearest_intent"] = messages["intent"] = messages["intent"].map(spellings(train))
    scope = scope_of(corpus)
    if scope.labels:
        label = spellings(corpus.utterances)[scope.label]
        messages["intent"] = messages["intent"].mask(messages["is_unfamiliar"], label)
    messages["topic"] = topic_numbers(
        of_messages, counts, messages["unfamiliar"].to_numpy(), familiarity
    )
    messages["in_corpus"] = messages["row"] < len(set(own))
    messages["rank"] = _ranks(messages, of_messages)

    topics = topic_table(messages, of_messages, training)
    figures = _figures(test, messages, vectors) | {"topics": len(topics)}
    of_the_model, live = compare_live_model(lines, messages, list(intent_counts(train)), scope)
    messages["topic"] = messages["topic"].astype("Int64").mask(messages["topic"] == NO_TOPIC)
    return Study(figures | of_the_model, labels, live, messages.sort_values("rank"), topics)


def _test_lines(corpus: Corpus, own: Sequence[Words], unit: str | None) -> pd.DataFrame:
    test, indices = tested(corpus), tested_indices(corpus)
    return pd.DataFrame(
        {
            "index": indices,
            "text": [utterance.text for utterance in test],
            "words": [own[index] for index in indices],
            "unit": units_of(test, unit).numbers,
        }
    )


def _different(lines: pd.DataFrame, rows: dict[Words, int]) -> pd.DataFrame:
    """Keep the first line of each different message, with its `count` and its `row` of vectors."""
    lines = lines.assign(row=[rows[words] for words in lines["words"]])
    firsts = lines.drop_duplicates("row").filter(["index", "line", "text", "words", "unit", "row"])
    return firsts.assign(count=firsts["row"].map(lines["row"].value_counts())).reset_index(
        drop=True
    )


def _live_answers(lines: pd.DataFrame) -> pd.DataFrame:
    """Return each message's commonest answer, with its mean confidence."""
    answers = lines.groupby(["message", "live_intent"], as_index=False).agg(
        times=("line", "size"), live_confidence=("live_confidence", "mean")
    )
    commonest = answers.sort_values("times", ascending=False, kind="stable")
    return commonest.drop_duplicates("message").set_index("message").drop(columns="times")


def _with_proposals(
    corpus: Corpus,
    train: Sequence[Utterance],
    test: pd.DataFrame,
    messages: pd.DataFrame,
    pretrained: SentenceVectors | None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the messages with their proposals, and how their labels differ from the test's."""
    spelling = Spelling.shared_by([u.text for u in train], messages["text"].tolist())
    proposer = Proposer(train, spelling, pretrained)
    proposed = messages.join(proposer.proposals(messages))
    if has_own_splits(corpus):
        sides = [test.join(proposer.proposals(test)), proposed]
    else:
        # A fold's model labels its own utterances, their copies and a share of the other messages.
        tasks = list(audit_tasks(corpus).values())
        fold_of = {index: fold for fold, task in enumerate(tasks) for index in task.test}
        folds = test["index"].map(fold_of).set_axis(test["row"])
        proposers = [Proposer(t.utterances(corpus).train, spelling, pretrained) for t in tasks]
        sides = []
        for side in (test, messages):
            parts = side.groupby(
                side["row"].map(folds).fillna(side["row"] % len(tasks)).astype(int)
            )
            sides.append(side.join(pd.concat(proposers[n].proposals(part) for n, part in parts)))
    return proposed, label_shares(*(side[~side["is_unfamiliar"]] for side in sides))


def _ranks(messages: pd.DataFrame, vectors: Vectors) -> Numbers:
    """Those that the corpus has come last."""
    order: list[NDArray[np.int64]] = []
    for _, part in messages.groupby("in_corpus"):
        counts, nearest = part["count"].to_numpy(), part["nearest"].to_numpy()
        order.append(part.index.to_numpy()[labelling_order(vectors[part.index], counts, nearest)])
    return np.argsort(np.concatenate(order)) + 1


def _figures(test: pd.DataFrame, messages: pd.DataFrame, vectors: Vectors) -> dict[str, Any]:
    sides = (Side(*side[["row", "count", "unit"]].to_numpy().T) for side in (test, messages))
    return {
        "messages": messages["count"].sum(),
        "different": len(messages),
        "test_different": len(test),
        **resemblance(vectors, *sides).columns("resemblance"),
        **share_of(messages, messages["is_unfamiliar"]).interval.columns("unfamiliar"),
        **share_of(test, test["is_unfamiliar"]).interval.columns("test_unfamiliar"),
        "in_corpus": share_of(messages, messages["in_corpus"]).value,
    }
