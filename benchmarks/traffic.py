"""Is what an audit says of traffic true? docs/evidence.md has the figures.

    python benchmarks/traffic.py labelling|alike|topics|scale

Every choice was settled on the training and development splits of MASSIVE, MultiDoGO, ATIS and
SNIPS. These measurements use test splits and HINT3.
"""

import os
import random
import subprocess
import sys
import tempfile
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from corpora import RESULTS, SENTENCE_MODEL, load
from slotgauge import Corpus, read_corpus
from slotgauge._files import value_sha256
from slotgauge._io.catalog.published import cache_folder
from slotgauge._measures.verdict.traffic import grade_of
from slotgauge._members.pretrained.embedding import embed_sentences
from slotgauge._members.pretrained.hub import find
from slotgauge._members.pretrained.vectors import SentenceVectors
from slotgauge._results import stored_corpus
from slotgauge._traffic.familiarity import Familiarity
from slotgauge._traffic.plain_words import plain_words
from slotgauge._traffic.resemblance import Side, resemblance
from slotgauge._traffic.study import study
from slotgauge._traffic.topics import NO_TOPIC, topic_numbers
from slotgauge._traffic.vectors import vectors_of
from slotgauge._workflow.wiring.jobs import launcher

OUT_OF_SCOPE = "NO_NODES_DETECTED"
HALVINGS, RANDOM_HUNDREDS, DRAWS, INTENTS_REMOVED = 10, 15, 20, 15


def embedded(utterances):
    """Return their plain words and their pretrained vectors."""
    sentences = [plain_words(utterance.text) for utterance in utterances]
    path = RESULTS / "traffic" / f"{value_sha256(sentences)[:12]}.npy"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(path, embed_sentences(sentences, find(SENTENCE_MODEL)))
    return sentences, np.load(path)


def labelling():
    """Label 100 messages of one half of the traffic, and score on the other half."""
    rows = [row for name in ("sofmattress", "powerplay11") for row in labelling_trials(name)]
    trials = pd.DataFrame(rows).groupby(["corpus", "choice", "halving"]).mean()
    gain = trials["accuracy"] - trials["accuracy"].xs("random", level="choice")
    gains = gain.groupby(["corpus", "choice"]).agg(
        gain="mean", standard_error="sem", halvings_won=lambda its: (its > 0).sum()
    )
    return trials.groupby(["corpus", "choice"]).mean().join(gains)


def labelling_trials(name):
    folder = cache_folder().resolve().parent / "corrected" / f"hint3-{name}"
    train, real = (read_corpus(folder / f"{s}.corrected.tsv").utterances for s in ("train", "test"))
    sentences, table = embedded([*train, *real])
    intents = np.array([utterance.intent for utterance in (*train, *real)])
    predict, trained = logistic_regression(sentences, table, intents), np.arange(len(train))
    # An audit needs a test split, and the scored half must not be it.
    stand_in = replace(train[0], split="test")
    corpus = Corpus((*(replace(u, split="train") for u in train), stand_in))
    for halving in range(HALVINGS):
        rng = np.random.default_rng(halving)
        pool, scored = np.array_split(len(train) + rng.permutation(len(real)), 2)
        lines = pd.DataFrame(
            {"line": pool, "words": [sentences[row] for row in pool], "live_intent": None}
        ).assign(text=[real[row - len(train)].text for row in pool], live_confidence=np.nan)
        ranked = study(corpus, lines, SentenceVectors(sentences, table)).messages["line"].to_numpy()
        choices = [
            ("none", ranked[:0]),
            ("proposed", ranked[:100]),
            ("proposed under fast", study(corpus, lines).messages["line"].to_numpy()[:100]),
            ("least confident", ranked[predict(trained, ranked).max(axis=1).argsort()[:100]]),
            *(("random", rng.permutation(pool)[:100]) for _ in range(RANDOM_HUNDREDS)),
        ]
        for choice, labelled in choices:
            chances = predict(np.concatenate([trained, labelled]), scored)
            in_scope = chances.drop(columns=OUT_OF_SCOPE, errors="ignore").idxmax(axis=1)
            yield {
                **{"corpus": name, "choice": choice, "halving": halving},
                "accuracy": 100 * (chances.idxmax(axis=1) == intents[scored]).mean(),
                "in_scope": 100
                * (in_scope == intents[scored])[intents[scored] != OUT_OF_SCOPE].mean(),
            }


def logistic_regression(sentences, table, intents):
    """It is on character n-grams and pretrained vectors. Out of scope is a class like any other."""
    vectoriser = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    n_grams, vectors = vectoriser.fit_transform(map(" ".join, sentences)), table.astype(np.float32)
    products = (n_grams @ n_grams.T).toarray().astype(np.float32) + vectors @ vectors.T

    def predict(train, asked):
        # Features with the same products give the same model, and these are far fewer.
        values, axes = np.linalg.eigh(products[np.ix_(train, train)])
        basis = axes[:, values > 1e-3] / np.sqrt(values[values > 1e-3])
        model = LogisticRegression(C=20, tol=1e-3)
        model.fit(products[np.ix_(train, train)] @ basis, intents[train])
        chances = model.predict_proba(products[np.ix_(asked, train)] @ basis)
        return pd.DataFrame(chances, columns=model.classes_)

    return predict


def alike():
    """How often each answer is given, when the truth is known."""
    rows = []
    for name in ("massive", "multidogo-fastfood"):
        test = load(name).split("test")[:3000]
        sentences, table = embedded(test)
        vectors, intents = vectors_of(sentences, table), np.array([u.intent for u in test])
        first = {words: row for row, words in reversed(list(enumerate(sentences)))}
        messages = np.array([first[words] for words in sentences])
        for size, draw in product((50, 150, 400), range(DRAWS)):
            rng = np.random.default_rng(draw)
            own, others = np.array_split(rng.permutation(len(test)), 2)
            kept = rng.permutation(np.unique(intents))[::2]
            trials = {
                "the test set itself": (own[:size], rng.choice(own[:size], size)),
                "the same source": (own[:size], others[: 2 * size]),
                "twice the intents": (own[np.isin(intents[own], kept)][:size], others[: 2 * size]),
            }
            for traffic, sides in trials.items():
                counted = (np.unique(messages[side], return_counts=True) for side in sides)
                found = resemblance(vectors, *(Side(one, counts, one) for one, counts in counted))
                rows.append({"traffic": traffic, "size": size, "grade": grade_of(found)})
    table = pd.DataFrame(rows)
    return 100 * pd.crosstab([table["traffic"], table["size"]], table["grade"], normalize="index")


def topics():
    """Remove an intent from MASSIVE's training, and take the test split as traffic."""
    corpus = load("massive")
    train = list({plain_words(u.text): u for u in corpus.split("train")}.values())
    (own, of_train), (sentences, of_traffic) = embedded(train), embedded(corpus.split("test"))
    trained = np.array([utterance.intent for utterance in train])
    intents = pd.Series([utterance.intent for utterance in corpus.split("test")])
    common = sorted(intents.value_counts().loc[lambda counts: counts >= 20].index)
    rows = []
    for preset, table in (("standard", np.concatenate([of_train, of_traffic])), ("fast", None)):
        training, traffic = np.split(vectors_of(own + sentences, table), [len(own)])
        for removed in random.Random(0).sample(common, INTENTS_REMOVED):
            familiarity = Familiarity(training[trained != removed])
            unfamiliar = familiarity.unfamiliar(familiarity.nearest(traffic))
            found = topic_numbers(traffic, np.ones(len(traffic), int), unfamiliar, familiarity)
            shares = (intents == removed).groupby(found).mean().drop(NO_TOPIC)
            its = shares.index[shares > 0.5]
            rows.append(
                {"preset": preset, "intent": removed, "topics": len(shares), "place": its.min()}
                | {"recall": 100 * np.isin(found, its)[intents == removed].mean()}
            )
    table = pd.DataFrame(rows)
    print(table.pivot(index="intent", columns="preset").round().to_string())
    return table.groupby("preset").agg(
        came_back=("place", "count"),
        in_first_five=("place", lambda places: (places <= 5).sum()),
        recall=("recall", "mean"),
        topics=("topics", "mean"),
    )


def scale():
    """Run the stages on different messages, each made of the halves of two of MASSIVE's."""
    massive, rng, rows = load("massive"), random.Random(0), []
    corpus = Corpus((*massive.split("train")[::4], *massive.split("test")[::4]))
    encoder = f'{{"model": "{SENTENCE_MODEL}"}}'
    settings = '{"model": "", "threshold": null, "unit": null}'
    with tempfile.TemporaryDirectory() as name:
        stored, text, read, own, its = (
            Path(name, f) for f in ("c", "t.txt", "m", "c.npy", "m.npy")
        )
        stored_corpus.save(corpus, stored)

        def run(stage, *options):
            process = subprocess.Popen([*launcher(name), "log", stage, *options])
            _, status, usage = os.wait4(process.pid, 0)
            assert status == 0
            seconds = usage.ru_utime + usage.ru_stime
            print(stage, f"{seconds:.0f} s", f"{usage.ru_maxrss / 1024:.0f} MB", flush=True)
            return {"stage": stage, "cpu_seconds": seconds, "peak_mb": usage.ru_maxrss / 1024}

        run(
            "embed_plain",
            "--kind",
            "corpus",
            "--source",
            stored,
            "--encoder",
            encoder,
            "--out",
            own,
        )
        for size in (10_000, 100_000):
            messages = {}
            while len(messages) < size:
                first, second = (one.words for one in rng.sample(massive.utterances, 2))
                messages[" ".join(first[: len(first) // 2] + second[len(second) // 2 :])] = None
            text.write_text("\n".join(messages), encoding="utf-8")
            source = f'{{"path": "{text}", "keys": null, "encoding": null}}'
            stages = [
                run("read_traffic", "--source", source, "--out", read),
                run(
                    "embed_plain",
                    "--kind=traffic",
                    "--source",
                    read,
                    "--encoder",
                    encoder,
                    "--out",
                    its,
                ),
                run(
                    *("traffic", "--corpus", stored, "--messages", read, "--vectors", own, its),
                    *("--settings", settings, "--out", Path(name, "rows")),
                ),
            ]
            rows += [stage | {"messages": size} for stage in stages]
    return pd.DataFrame(rows).set_index(["messages", "stage"])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (labelling, alike, topics, scale)}
    for name in sys.argv[1:] or parts:
        print(parts[name]().round(1).to_string(), flush=True)
