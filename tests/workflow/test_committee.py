"""What makes a member train again: its own code, data and settings, and no other's."""

import pytest

from slotgauge import _code_hashes
from slotgauge._config.validation import complete
from slotgauge._members.registry import entries
from slotgauge._workflow.wiring.committee import entry_of, recipe_of

MEMBERS = [(kind, name) for kind in ("taggers", "classifiers") for name in entries(kind)]


def configured(**keys):
    return complete({"corpora": {"atis": {}}, "models": list(entries("taggers")), **keys})[0]


def retrained(before, config):
    return {member for member in MEMBERS if recipe_of(config, *member) != before[member]}


@pytest.fixture(scope="module")
def recipes():
    config = configured()
    return {member: recipe_of(config, *member) for member in MEMBERS}


@pytest.fixture
def edit(monkeypatch):
    """Make one file of the package seem to have other contents."""

    def edited(relative):
        changed, hash_and_uses = _code_hashes.PACKAGE / relative, _code_hashes._hash_and_uses
        assert changed.is_file()

        def with_the_edit(scope, path):
            digest, used = hash_and_uses(scope, path)
            return "edited" if path == changed else digest, used

        monkeypatch.setattr(_code_hashes, "_hash_and_uses", with_the_edit)
        monkeypatch.setattr(_code_hashes, "_hash_within", _code_hashes._hash_within.__wrapped__)

    return edited


@pytest.mark.parametrize(("kind", "name"), MEMBERS)
def test_a_change_to_a_members_code_retrains_it_alone(recipes, edit, kind, name):
    module = entries(kind)[name].class_name.partition(":")[0].removeprefix("slotgauge.")
    edit(module.replace(".", "/") + ".py")
    containing_it = {("classifiers", "sbert")} if name == "linear" else set()
    assert retrained(recipes, configured()) == {(kind, name), *containing_it}


def test_a_new_entry_in_the_registry_retrains_nothing(recipes, edit):
    edit("_members/members.yaml")
    assert not retrained(recipes, configured())


def test_a_setting_retrains_its_member_alone_and_a_resource_none(recipes):
    changes = {"encoder": {"epochs": 3}, "finetuned": {"threads": 16, "gpus": 0}}
    assert retrained(recipes, configured(settings=changes)) == {("taggers", "encoder")}


def test_members_declare_threads_and_gpus_which_settings_can_change():
    def resources(name, kind="taggers", **settings):
        entry = entry_of(configured(settings={name: settings}), kind, name)
        return entry.threads, entry.gpus

    assert [resources("crf"), resources("finetuned")] == [(1, 0), (4, 1)]
    assert resources("finetuned", threads=16, gpus=0) == (16, 0)
    assert resources("boost", "classifiers", threads=16) == (1, 0)


@pytest.mark.parametrize("keys", [{"files": ["model"]}, {"settings": {"weights": "model/w.bin"}}])
def test_a_users_new_weights_count_as_new_code(tmp_path, file, keys):
    codes = []
    for number, weights in enumerate("aab"):
        file("", f"{number}/mine.py"), file(weights, f"{number}/model/w.bin")
        tagger = {"class": "mine:T", "folder": str(tmp_path / str(number)), **keys}
        codes.append(recipe_of(configured(taggers={"mine": tagger}), "taggers", "mine")["code"])
    assert codes[0] == codes[1] != codes[2]
