import pytest

from slotgauge._config.validation import complete
from slotgauge._errors import SlotgaugeError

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
        (ATIS | {"preset": "quick"}, "preset: 'quick' should be 'paper', 'fast' or 'standard'"),
        (ATIS | {"settings": {"crf": {"iteration": 3}}}, "Did you mean 'iterations'?"),
        (ATIS | {"settings": {"mlp": {"window": 4}}}, "mlp.window: 4 should be an odd number"),
        (ATIS | {"version": 2}, "needs a later slotgauge"),
        ({"corpora": {"atsi": None}}, "corpora.atsi: not in the catalog. Did you mean 'atis'?"),
        ({"corpora": {"a": {"train": "x", "tset": "y"}}}, "a: the key 'tset' is unknown. Did"),
        ({"corpora": {"a": {"train": "x"}}}, "corpora.a: `train` needs `test`"),
        ({"corpora": {"a": {"train": "x", "test": "y"}}}, "corpora.a: x does not exist"),
        ({"corpora": {"a\nb": {}}}, "should be a name"),
        ({"corpora": {"atis": False}}, "There is no corpus to audit"),
        (ATIS | {"folds": "3"}, "folds: '3' should be a valid integer"),
        (ATIS | {"seeds": [1, 1]}, "seeds: [1, 1] should list each item once"),
        (ATIS | {"settings": {"crf": {"c1": None}}}, "settings.crf.c1: it has no value"),
        (ATIS | {"settings": {"crf": {"c3": None}}}, "'c3' is unknown"),
        ({"corpora": {"atis": {"columns": "1"}}}, "'1' should be two numbers"),
        (ATIS | {"models": ["nowhere:Tagger"]}, "the module 'nowhere' is not in"),
        (ATIS | {"models": ["__main__:Tagger"]}, "from a notebook or a script"),
        (ATIS | {"taggers": {"a": {"class": "json:X", "files": ["x"]}}}, "x does not exist"),
        (ATIS | {"taggers": {"crf": {"class": "json:X"}}}, "a built-in member has this name"),
        (ATIS | {"taggers": {"a": {"class": "json.X"}}}, "'json.X' should be module:Class"),
        (ATIS | {"taggers": {"../a": {"class": "json:X"}}}, "should be a name of letters"),
        (ATIS | {"settings": {"crf": {"optional": True}}}, "'optional' is unknown"),
        ({}, "Configuration: the key 'corpora' is missing"),
        ({"corpora": ["atis"]}, "corpora: ['atis'] should be a valid dictionary"),
        ({"corpora": {"a": "a.conll"}}, "corpora.a: 'a.conll' should hold keys such as `train:`"),
        ({"corpora": {"a": 1}}, "corpora.a: 1 should hold keys"),
        ({"corpora": {2024: {}}}, "corpora: 2024 should be a name"),
        ({"corpora": {"a": {"path": []}}}, "a.path: [] should be a path, or a list of them"),
        ({"corpora": {"a": {"path": "x", "train": "y", "test": "z"}}}, "give either `path`, or"),
        ({"corpora": {"atis": {"columns": "1,+2"}}}, "or '1,2+3' for layers"),
        (ATIS | {"folds": 1}, "folds: 1 should be greater than or equal to 2."),
        (ATIS | {"seeds": [True]}, "seeds.0: True should be a valid integer"),
        (ATIS | {"seeds": []}, "seeds: [] should have at least 1 item"),
        (ATIS | {"intents": "no"}, "intents: 'no' should be a valid boolean"),
        (ATIS | {"results": "{x}"}, "results: '{x}' should be a path without"),
        (ATIS | {"taggers": {"a": {}}}, "taggers.a: the key 'class' is missing"),
        (ATIS | {"settings": {"crf": {3: 1}}}, "settings.crf.3: 3 should be"),
        (ATIS | {"settings": {"encoder": {"layers": 0}}}, "0 should be a number from 1, or auto"),
    ],
)
def test_a_mistake_gets_one_clear_message(config, message):
    with pytest.raises(SlotgaugeError) as refusal:
        complete(config)
    assert message in str(refusal.value)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("columns", ["1,3", "1,2+3", "1,2+"])
def test_columns_may_be_layers_and_a_count_a_whole_float(file, columns):
    corpus = {"path": str(file("a O O\n")), "columns": columns}
    config, _ = complete({"corpora": {"a": corpus}, "folds": 3.0})
    assert (config.corpora["a"].columns, repr(config.folds)) == (columns, "3")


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


@pytest.mark.parametrize(
    ("asked", "model", "is_optional"),
    [
        ({}, "auto", True),
        ({"preset": "fast"}, None, None),
        ({"intent_models": ["linear"]}, None, None),
        ({"preset": "fast", "intent_models": ["encoder"]}, "auto", False),
        ({"preset": "fast", "settings": {"sbert": {"model": "b"}}}, "b", False),
        ({"settings": {"encoder": {"model": "a"}}}, "a", False),
        ({"settings": {"encoder": {"model": "a"}, "sbert": {"model": "b"}}}, "b", False),
    ],
)
def test_which_sentence_model_is_taken(asked, model, is_optional):
    settings = complete(ATIS | {"preset": "standard"} | asked)[0].settings.get("sbert")
    assert (settings and settings.model, settings and settings.optional) == (model, is_optional)


def test_media_joins_the_run_once_it_is_there(file):
    given = {"corpora": {"atis": {}, "media": {"encoding": "latin-1"}}}
    config, [note] = complete(given)
    assert list(config.corpora) == ["atis"]
    assert note.startswith("MEDIA is left out")
    file("oui reponse-B\n", "data/media/train.crf")
    config, notes = complete(given)
    assert config.corpora["media"].path == "data/media"
    assert not notes


def test_a_configuration_for_the_released_encoder_opens():
    given = {"corpora": {"atis": {}}, "preset": "standard"}
    config, [note] = complete(given | {"settings": {"encoder": {"patience": 2, "hidden": 32}}})
    assert config == complete(given | {"settings": {"encoder": {"hidden": 32}}})[0]
    assert note.endswith("have no effect: patience.")
