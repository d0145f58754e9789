import pytest

from slotgauge._config.validation import complete
from slotgauge._errors import SlotgaugeError
from slotgauge._workflow.wiring.committee import Committee

ATIS = {"corpora": {"atis": {}}}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (ATIS | {"modles": []}, "the key 'modles' is unknown. Did you mean 'models'?"),
        (ATIS | {"models": ["crff"]}, "models: 'crff' is unknown. Did you mean 'crf'?"),
        (ATIS | {"models": []}, "the committee is empty"),
        (ATIS | {"preset": "quick"}, "preset: 'quick' is not one of ['paper', 'fast', 'standard']"),
        (ATIS | {"settings": {"crf": {"iteration": 3}}}, "Did you mean 'iterations'?"),
        (ATIS | {"settings": {"mlp": {"window": 4}}}, "mlp.window: 4 should be an odd number"),
        (ATIS | {"version": 2}, "needs a later slotgauge"),
        ({"corpora": {"atsi": None}}, "corpora.atsi: not in the catalog. Did you mean 'atis'?"),
        ({"corpora": {"a": {"train": "x", "tset": "y"}}}, "corpora.a: "),
        ({"corpora": {"a": {"train": "x"}}}, "'test' is a dependency of 'train'"),
        ({"corpora": {"a": {"train": "x", "test": "y"}}}, "corpora.a: x does not exist"),
        ({"corpora": {"a\nb": {}}}, "should be a name"),
        ({"corpora": {"atis": False}}, "There is no corpus to audit"),
        (ATIS | {"folds": "3"}, "folds: '3' is not of type 'integer'"),
        (ATIS | {"seeds": [1, 1]}, "seeds: [1, 1] has non-unique elements"),
        (ATIS | {"settings": {"crf": {"c1": None}}}, "c1: None is not of type 'number'"),
        (ATIS | {"settings": {"crf": {"c3": None}}}, "'c3' is unknown"),
        ({"corpora": {"atis": {"columns": "1"}}}, "'1' should be two numbers"),
        (ATIS | {"models": ["nowhere:Tagger"]}, "the module 'nowhere' is not in"),
        (ATIS | {"models": ["__main__:Tagger"]}, "from a notebook or a script"),
        (ATIS | {"taggers": {"a": {"class": "json:X", "files": ["x"]}}}, "x does not exist"),
        (ATIS | {"taggers": {"crf": {"class": "json:X"}}}, "a built-in member has this name"),
        (ATIS | {"taggers": {"a": {"class": "json.X"}}}, "'json.X' should be module:Class"),
        (ATIS | {"taggers": {"../a": {"class": "json:X"}}}, "should be a name of letters"),
        (ATIS | {"settings": {"crf": {"optional": True}}}, "'optional' is unknown"),
        ({}, "'corpora' is a required property"),
    ],
)
def test_a_mistake_gets_one_clear_message(config, message):
    with pytest.raises(SlotgaugeError) as refusal:
        complete(config)
    assert message in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_settings_lie_over_the_preset():
    config, _ = complete(ATIS | {"settings": {"crf": {"c1": 0.5}}})
    assert (config.settings["crf"].c1, config.settings["crf"].c2) == (0.5, 0.01)


@pytest.mark.parametrize(
    ("preset", "more"), [("paper", []), ("fast", []), ("standard", ["encoder"])]
)
def test_each_presets_committee(preset, more):
    config, _ = complete(ATIS | {"preset": preset})
    assert config.models == ["boost", "mlp", "crf", "bigru-crf", *more]


def test_standard_has_the_settings_of_fast():
    fast, standard = (complete(ATIS | {"preset": p})[0].settings for p in ("fast", "standard"))
    assert fast.items() < standard.items()


@pytest.mark.parametrize(
    ("asked", "is_optional"),
    [
        ({}, True),
        ({"models": ["crf", "encoder"]}, False),
        ({"settings": {"encoder": {"model": "my/model"}}}, False),
    ],
)
def test_only_a_member_that_was_not_asked_for_may_be_left_out(asked, is_optional):
    config, _ = complete(ATIS | {"preset": "standard"} | asked)
    assert config.settings["encoder"].optional is is_optional


def test_members_declare_threads_and_gpus_which_settings_can_change():
    given = ATIS | {"models": ["crf", "finetuned"]}
    declared = Committee(complete(given)[0])
    changed = Committee(
        complete(given | {"settings": {"finetuned": {"gpus": 0, "threads": 16}}})[0]
    )
    assert [(m.threads, m.gpus) for m in declared.members.values()] == [(1, 0), (4, 1)]
    assert (changed.members["finetuned"].threads, changed.members["finetuned"].gpus) == (16, 0)
    assert changed.tagger("finetuned") == declared.tagger("finetuned")


def test_media_joins_the_run_once_it_is_there(file):
    given = {"corpora": {"atis": {}, "media": {"encoding": "latin-1"}}}
    config, [note] = complete(given)
    assert list(config.corpora) == ["atis"]
    assert note.startswith("MEDIA is left out")
    file("oui reponse-B\n", "data/media/train.crf")
    config, notes = complete(given)
    assert config.corpora["media"].path == "data/media"
    assert not notes
