"""From a file of traffic to the verdict and the page, with the stages in this process."""

import json
import random
from dataclasses import replace

import pytest

from slotgauge import Corpus
from slotgauge._checks.splitting.folds import with_folds
from slotgauge._config.validation import complete
from slotgauge._files import file_sha256, leave_receipt, read_json
from slotgauge._results import stored_corpus
from slotgauge._workflow.lifecycle.users_messages import remove_unused_messages
from slotgauge._workflow.stages import read_traffic, traffic
from slotgauge._workflow.wiring.traffic import traffic_keys
from stages import audit
from support import said

pytestmark = pytest.mark.slow

CITIES = ["oslo", "lima", "rome", "cairo", "paris", "tokyo", "quito", "delhi", "sofia", "dakar"]
DAYS = ["monday", "tuesday", "friday", "sunday", "today", "tomorrow", "tonight"]
FRAMES = {
    "fly": ["book a flight to {} for {}", "i need to fly to {} {}", "any planes to {} {}"],
    "weather": ["will it rain in {} {}", "what is the forecast for {} {}", "is {} sunny {}"],
}
PIZZAS = [
    f"{opening} {size} pizza with {topping}"
    for opening in ("=order(a)", "<b>deliver</b> one")
    for size in ("small", "large")
    for topping in ("zucchini", "olives", "mushrooms")
]


def utterances(size, split=None, seed=0):
    rng = random.Random(seed)
    intents = rng.choices(list(FRAMES), k=size)
    values = ((f"[{rng.choice(CITIES)}](city)", f"[{rng.choice(DAYS)}](day)") for _ in intents)
    return [said(rng.choice(FRAMES[i]).format(*next(values)), i, split) for i in intents]


CORPUS = utterances(120, "train") + utterances(80, "test", seed=1)


def studied(folder, corpus, texts):
    (folder / "t.txt").write_text("\n".join(texts))
    stored_corpus.save(corpus, folder / "corpus.json")
    read_traffic.run({"path": folder / "t.txt", "keys": None, "encoding": None}, folder / "m")
    settings = dict.fromkeys(["model", "threshold", "unit"])
    traffic.run(folder / "corpus.json", folder / "m", [], settings, folder / "rows")
    return read_json(folder / "rows")


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """The traffic asks only for flights and pizzas. The live model calls pizzas the weather."""
    folder = tmp_path_factory.mktemp("audit")
    flights = [f"{u.text.title()}!" for u in utterances(200, seed=2) if u.intent == "fly"]
    answers = [(text, "weather" if "Planes" in text else "fly") for text in flights]
    answers += [(text, "nlu_fallback") for text in PIZZAS * 3]
    log = folder / "log.jsonl"
    log.write_text("".join(json.dumps({"text": t, "intent": i}) + "\n" for t, i in answers))
    return audit(CORPUS, [], folder, ["linear"], traffic=str(log))


def test_the_verdict(results):
    verdict = " ".join((results.folder / "verdict.txt").read_text().split())
    assert "Does the test set resemble real use? Only in part." in verdict
    assert "The test set has too little of fly" in verdict
    assert "Of the unfamiliar ones it rejects" in verdict
    assert "Most often it says weather for fly." in verdict


def test_messages_are_proposed_once_with_their_labels_and_copies_come_last(results):
    messages = results.traffic()
    assert messages["rank"].tolist() == list(range(1, len(messages) + 1))
    assert messages["in_corpus"].is_monotonic_increasing
    assert messages["in_corpus"].any()
    assert messages["count"].sum() == results.table("traffic")["messages"][0]
    assert messages.set_index("text")["count"][PIZZAS].tolist() == [3] * len(PIZZAS)
    flight = messages[messages["text"].str.startswith("Book A Flight")].iloc[0]
    values = {s["slot"]: flight["text"][s["start"] : s["end"]].lower() for s in flight["spans"]}
    assert flight["intent"] == "fly"
    assert flight["text"].lower() == "book a flight to {city} for {day}!".format(**values)


def test_what_training_lacks_is_a_topic(results):
    first, messages = results.traffic_topics().iloc[0], results.traffic()
    assert sorted(messages[messages["topic"] == 1]["text"]) == sorted(PIZZAS)
    assert (first["messages"], first["unfamiliar"]) == (3 * len(PIZZAS), 100)
    assert "pizza" in first["words"].split(", ")[:2]
    assert first["example_1"] in PIZZAS


def test_messages_stay_text_and_only_in_the_files_that_the_verdict_names(results):
    files = [path for path in results.folder.rglob("*") if path.is_file()]
    holders = {p.name for p in files if b"pizza" in p.read_bytes()} - {"log.jsonl", "messages.json"}
    assert holders | {"traffic.parquet"} == {"report.html", "traffic.parquet", "traffic_topics.tsv"}
    assert all(name in (results.folder / "verdict.txt").read_text() for name in holders)
    assert "<b>deliver" not in (results.folder / "report.html").read_text()
    assert "\t=order" not in (results.folder / "corpora/c/traffic_topics.tsv").read_text()


@pytest.mark.parametrize("labels", [{"spans": ()}, {"intent": None}])
@pytest.mark.parametrize("is_cross_validated", [False, True])
def test_traffic_from_the_test_set_is_alike(tmp_path, labels, is_cross_validated):
    corpus = Corpus(tuple(replace(u, **labels) for u in CORPUS))
    if is_cross_validated:
        corpus = with_folds(Corpus(tuple(replace(u, split=None) for u in corpus.split("test"))))
    rows = studied(tmp_path, corpus, [f"{u.text.upper()} ?" for u in CORPUS if u.split == "test"])
    assert rows["traffic"][0]["resemblance_low"] > 75
    assert rows["traffic"][0]["in_corpus"] == 100
    assert len(rows["traffic_labels"]) == 2
    assert not any(row["significant"] for row in rows["traffic_labels"])


def test_one_message_is_too_few_to_say(tmp_path):
    [row] = studied(tmp_path, Corpus(tuple(CORPUS)), ["שלום"])["traffic"]
    assert (row["resemblance"], row["unfamiliar"], row["unfamiliar_low"]) == (None, 100, 0)


def test_messages_are_removed_once_no_corpus_has_that_traffic(tmp_path):
    (tmp_path / "t.txt").write_text("hello")
    out, elsewhere = tmp_path / "out", tmp_path / "elsewhere"
    with_it, _ = complete({"corpora": {"atis": {"traffic": str(tmp_path / "t.txt")}}})
    kept = [f"work/.traffic/{traffic_keys(with_it)['atis']}/messages.json", "report.html"]
    kept += ["corpora/atis/traffic.parquet", "corpora/atis/traffic_topics.tsv"]
    stale = [f"work/.traffic/{'0' * 12}/messages.json", f"inputs/traffic-{'0' * 16}.jsonl"]
    for path in (*(out / name for name in kept + stale), elsewhere / "messages.json"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("hello")
    leave_receipt(out, file_sha256(out / "report.html"))
    (out / "work/.traffic" / ("1" * 12)).symlink_to(elsewhere)

    remove_unused_messages(out, with_it)
    assert [name for name in kept + stale if (out / name).exists()] == kept
    remove_unused_messages(out, complete({"corpora": {"atis": {}}})[0])
    assert not any((out / name).exists() for name in kept)
    assert (elsewhere / "messages.json").exists()
