"""The catalog of public corpora, and the atlas of their figures."""

import csv
import hashlib
from collections import Counter
from urllib.parse import unquote

import pytest
import yaml

from slotgauge import Corpus, SlotgaugeError, read_corpus
from slotgauge._checks.kinds import kind_of
from slotgauge._config.validation import complete
from slotgauge._io.catalog.download import read_published
from slotgauge._io.catalog.listing import catalog
from slotgauge._model.tasks import word_count
from slotgauge._workflow.driving.audit import _configuration
from support import DEMO, said


def test_the_catalog_has_the_published_commits_and_checksums(shared):
    with (shared / "sources.tsv").open() as file:
        published = {
            "{github_repository}/{commit}/{path}".format_map(row): row["sha256"]
            for row in csv.DictReader(file, delimiter="\t")
        }
    assert len(catalog()) >= 56
    for source in (entry.source for entry in catalog().values()):
        for name, sha256 in source.downloads.items():
            assert published.get(unquote(source.url).split("/", 3)[3] + name) == sha256


@pytest.mark.parametrize(
    ("name", "utterances", "spans", "splits"),
    [("xsid-de", 800, 1575, {None}), ("weibo", 1890, 2702, {"train", "dev", "test"})],
)
def test_entries_that_need_more_than_a_format(shared, name, utterances, spans, splits):
    found = read_published(catalog()[name].source, shared / "corpora").utterances
    assert (len(found), sum(len(u.spans) for u in found)) == (utterances, spans)
    assert {u.split for u in found} == splits
    assert "口0" not in {word for u in found for word in u.words}


@pytest.mark.parametrize(
    ("name", "folder", "spans"),
    [
        ("danplus", "nested/danplus", 5110),
        ("genia-small", "nested/genia", 9833),
        ("litbank", "nested/litbank/tsv", 13912),
        ("rasa-helpdesk", "formats/rasa-project/data", 14),
        ("sim-m", "corpora/m2m", 4088),
        ("xsid-zh", "formats/xsid", 955),
    ],
)
def test_entries_give_their_stated_sizes(shared, name, folder, spans):
    entry = catalog()[name]
    found = read_published(entry.source._replace(folder=folder), shared).utterances
    assert Counter(u.split or "all" for u in found) == entry.source.utterances
    assert (word_count(found), sum(len(u.spans) for u in found)) == (entry.words, spans)


def test_an_entry_says_what_is_out_of_scope_unless_the_user_does():
    def out_of_scope(keys):
        config, _ = complete({"corpora": {"hint3-sofmattress": keys}})
        return config.corpora["hint3-sofmattress"].out_of_scope

    assert out_of_scope({}) == ["NO_NODES_DETECTED"]
    assert out_of_scope({"out_of_scope": "no"}) == ["no"]
    assert out_of_scope({"path": str(DEMO / "flights.test.conll")}) is None


def test_adding_an_entry_reruns_only_the_card_that_quotes_the_catalog(project, monkeypatch):
    monkeypatch.setenv("SLOTGAUGE_DATA", str(DEMO.parent))
    path = project.folder / "workflow/slotgauge/_io/catalog/catalog.yaml"

    def add(name):
        files = {split: DEMO / f"flights.{split}.conll" for split in ("train", "test")}
        sums = {s: {f.name: hashlib.sha256(f.read_bytes()).hexdigest()} for s, f in files.items()}
        source = {"url": "", "folder": "demo", "format": "columns", "utterances": {}, "files": sums}
        entry = {"kind": "NER", "language": "en", "words": 1, "credit": "us", "terms": "MIT"}
        entry["source"] = source
        path.write_text(path.read_text() + yaml.safe_dump({name: entry}))

    add("first")
    project.config |= {"corpora": {"first": {}}, "models": ["crf"]}
    assert "first/fetch" in project.run()
    assert "By us. Terms: MIT." in project.output
    assert "entities in the test set" in " ".join(project.output.split())
    add("second")
    assert project.run() == {"report"}


def test_audit_takes_a_name_from_the_catalog_unless_a_file_has_it(tmp_path, monkeypatch, file):
    monkeypatch.chdir(tmp_path)
    assert _configuration(None, {"path": ["btc"], "encoding": "utf-8"})["corpora"] == {"btc": {}}
    with pytest.raises(SlotgaugeError, match="Did you mean the catalog's tweebank"):
        _configuration(None, {"path": ["TweeBank"]})
    with pytest.raises(SlotgaugeError, match="keeps its name"):
        _configuration("mine", {"path": ["btc"]})
    own = file("to O\n", "btc")
    assert _configuration(None, {"path": ["btc"]})["corpora"] == {"btc": {"path": str(own)}}


def test_a_corpus_is_named_after_its_test_file():
    files = {"train": "conll.train.txt", "test": "wnut17test.conll"}
    assert list(_configuration(None, files)["corpora"]) == ["wnut17"]


@pytest.mark.parametrize(
    ("text", "intent", "kind"),
    [
        ("[Ada](PER.NAM) of [Oslo](GPE.NAM)", None, "NER"),
        ("[Ada](person) of [Oslo](location)", "call", "slots"),
        ("[cheap](Price) in [Oslo](Location) this [week](period)", None, "slots"),
    ],
)
def test_entities_are_told_from_slots(text, intent, kind):
    assert kind_of(Corpus((said(text, intent),))) == kind


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("nested/genia/dev.jsonlines", "NER"),
        ("corpora/scierc/dev.txt", "NER"),
        ("corpora/mit-movie-trivia", "slots"),  # as long as prose
    ],
)
def test_entities_of_any_field_are_told_from_slots(shared, path, kind):
    assert kind_of(read_corpus(shared / path)) == kind
