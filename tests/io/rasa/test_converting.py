"""`convert` and `split` keep all that Rasa's files hold, or say what they leave out."""

import json

import pytest
import yaml

from slotgauge import SlotgaugeError, read_corpus
from slotgauge._io.dividing.files import write_splits
from slotgauge._io.options import ReadOptions
from support import called

EXAMPLE = (
    'from [NYC]{"entity": "city", "role": "from", "group": "1", "value": "New York"} for '
    '[two]{"entity": "count", "value": 2} [Ur][{"entity": "a"}, {"entity": "b"}]'
)
LISTS = """\
- synonym: New York
  examples: |
    - gotham
- regex: zip
  examples: |
    - \\d{5}
- lookup: city
  examples: |
    - oslo
"""
NLU = f"""\
version: "3.1"
nlu:
- intent: fly
  metadata:
    owner: "1e3"
  examples: |
    - {EXAMPLE}
- intent: faq/hours
  examples:
  - text: |
      when
    metadata: {{mood: [calm]}}
  - text: "two\\nlines"
{LISTS}responses:
  utter_faq/hours:
  - text: At nine.
"""


def converted(source, *options, name="out.yml"):
    out = source.parent / name
    return called("convert", source, out, *options), out


def loaded(path):
    return yaml.safe_load(path.read_text())


def test_yaml_comes_back_whole(file):
    said, out = converted(file(NLU, "nlu.yml"))
    expected = yaml.safe_load(NLU)
    assert (loaded(out), "note" in said) == (expected, False)
    assert '"1e3"' in out.read_text()


def test_a_project_is_joined_and_its_other_files_are_named(file, tmp_path):
    file("intents: [a]\n", "bot/domain.yml")
    file("stories: []\n", "bot/data/stories.yml")
    file("nlu:\n" + LISTS, "bot/data/lists.yml")
    for name in "ab":
        nlu = f"nlu:\n- intent: a\n  examples: |\n    - {name}\n"
        file(f"{nlu}responses:\n  utter_{name}: [text: caf\\u00e9]\n", f"bot/data/{name}.yml")
    said, out = converted(tmp_path / "bot")
    assert loaded(out)["nlu"] == [{"intent": "a", "examples": "- a\n- b\n"}, *yaml.safe_load(LISTS)]
    assert loaded(out)["responses"] == {f"utter_{name}": [{"text": "café"}] for name in "ab"}
    assert ("stories.yml" in said, "domain.yml" in said, "lists.yml" in said) == (True, True, False)


def test_json_and_markdown_become_yaml(file):
    entity = {"start": 3, "end": 6, "entity": "city", "role": "to", "group": 1, "value": "NYC"}
    data = {
        "common_examples": [{"text": "to NYC", "intent": "fly", "entities": [entity], "by": "Al"}],
        "entity_synonyms": [{"value": "New York", "synonyms": ["gotham"]}],
        "regex_features": [{"name": "zip", "pattern": r"\d{5}"}],
        "lookup_tables": [
            {"name": "city", "elements": ["oslo"]},
            {"name": "x", "elements": "x.txt"},
        ],
    }
    said, out = converted(file(json.dumps({"rasa_nlu_data": data}), "nlu.json"))
    text = 'to [NYC]{"entity": "city", "role": "to", "group": "1"}\n'
    block = {"intent": "fly", "examples": [{"text": text, "metadata": {"by": "Al"}}]}
    assert (loaded(out)["nlu"], "the lookup 'x'" in said) == ([block, *yaml.safe_load(LISTS)], True)

    lists = "## synonym:New York\n- gotham\n## regex:zip\n- \\d{5}\n## lookup:city\n- oslo\n"
    markdown = f"## intent:fly\n- {EXAMPLE}\n{lists}## lookup:x\n  data/x.txt\n"
    said, out = converted(file(markdown, "nlu.md"), name="other.yml")
    block = {"intent": "fly", "examples": f"- {EXAMPLE}\n"}
    assert (loaded(out)["nlu"], "the lookup 'x'" in said) == ([block, *yaml.safe_load(LISTS)], True)


def test_flatten_keeps_roles_and_counts_values(file):
    said, out = converted(file(NLU, "nlu.yml"), "--flatten")
    assert loaded(out)["nlu"][0]["examples"] == (
        '- from [NYC]{"entity": "city", "role": "from", "group": "1"} for [two](count) [Ur](a)\n'
    )
    assert "left out 2 canonical values" in said


def test_a_long_example_stays_one(file):
    example = "- " + " ".join(f"Word {n} is [here](place)." for n in range(50)) + "\n"
    _, out = converted(file(f"nlu:\n- intent: a\n  examples: |\n    {example}", "nlu.yml"))
    assert loaded(out)["nlu"][0]["examples"] == example


def test_another_format_says_what_it_lacks(file):
    said, _ = converted(file(NLU, "nlu.yml"), name="out.jsonl")
    for lost in ("synonyms", "regexes", "lookup tables", "`responses`", "metadata", "'group'"):
        assert lost in said


@pytest.mark.parametrize(
    "intent",
    ["404", "yes", "no", "null", "1e3", "a: b", "#", "a #b", "0o7", "😀", "-x", "~", "a'\""],
)
def test_an_intent_is_written_as_text(file, intent):
    _, out = converted(file(json.dumps({"text": "x", "intent": intent}), "a.jsonl"))
    assert f"- intent: {json.dumps(intent, ensure_ascii=False)}\n" in out.read_text()


@pytest.mark.parametrize("value", ['say "a"', "{a}", "a]", "C:\\users", "a\\b", "é}", "a)"])
@pytest.mark.parametrize("slots", [["a"], ["a", "b:c"]])
def test_a_value_is_escaped(file, value, slots):
    spans = [{"start": 0, "end": 1, "label": slot, "value": value} for slot in slots]
    record = {"text": "x D:\\usr", "intent": "a", "label": spans}
    _, out = converted(file(json.dumps(record), "a.jsonl"))
    [utterance] = read_corpus(out).utterances
    assert [(s.slot, s.value) for s in utterance.spans] == [(slot, value) for slot in slots]
    assert not out.read_text().isascii()  # or Rasa would take \usr for an escape


def test_text_that_rasa_would_take_for_markup_is_refused(file):
    with pytest.raises(SlotgaugeError, match="would change the utterance"):
        converted(file(json.dumps({"text": "see a[0][1]", "intent": "a"}), "a.jsonl"))


def examples(intent, count):
    return "".join(f"- {intent}{n} w{intent}{n}\n" for n in range(count))


def training_files(folder):
    return [
        loaded(path)
        for path in sorted(folder.rglob("*.yml"))
        if "train" in str(path.relative_to(folder))
    ]


@pytest.mark.parametrize("style", ["|", '"'], ids=["as people write it", "as PyYAML dumps it"])
def test_split_keeps_word_lists_and_stories_with_training(file, tmp_path, style):
    blocks = [{"examples": examples(name, 15), "intent": name} for name in "ab"]
    stories = [{"story": "s", "steps": [{"intent": "a"}, {"action": "x"}]}]
    nlu = yaml.safe_dump({"nlu": blocks})
    if style == "|":
        nlu = "nlu:\n" + "".join(
            f"- examples: |\n    {block['examples'].strip().replace(chr(10), chr(10) + '    ')}\n"
            f"  intent: {block['intent']}\n"
            for block in blocks
        )
    file(nlu + yaml.safe_dump({"stories": stories}), "bot/data/nlu.yml")
    file("nlu:\n" + LISTS, "bot/data/lookups.yml")
    file("intents: [a, b]\n", "bot/domain.yml")
    file("print()\n", "bot/actions/actions.py")
    said = called("split", tmp_path / "bot", "--out", out := tmp_path / "out")
    found = training_files(out)
    lists = [block for one in found for block in one["nlu"] if "intent" not in block]
    assert lists == yaml.safe_load(LISTS)
    assert [one["stories"] for one in found if "stories" in one] == [stories]
    assert len(read_corpus(out).utterances) == 30
    assert ("domain.yml" in said, "actions/" in said, "lookups" in said) == (True, True, False)


def test_split_keeps_each_file_of_word_lists_in_any_of_the_formats(file, tmp_path):
    file("intents: [a, b]\n", "bot/domain.yml")
    file("## intent:a\n" + examples("a", 30), "bot/data/a.md")
    lists = {
        "lookups.yml": "# mine\nnlu:\n" + LISTS,
        "old.md": "## synonym:NY\n- gotham\n",
        "older.json": json.dumps({"rasa_nlu_data": {"regex_features": [{"pattern": "x"}]}}),
    }
    for name, content in lists.items():
        file(content, f"bot/data/lists/{name}")
    called("split", tmp_path / "bot", "--out", out := tmp_path / "out")
    assert {name: (out / "train" / name).read_text() for name in lists} == lists
    assert [path.name for path in (out / "test").iterdir()] == ["a.md"]


def test_word_lists_go_to_training_from_a_file_with_no_training_example(file, tmp_path):
    head = "nlu:\n- intent: a\n  examples: |\n"
    paths = [file(f"{head}    - one\n", "a.yml"), file(f"{head}    - two\n{LISTS}", "b.yml")]
    (out := tmp_path / "out").mkdir()
    write_splits(paths, read_corpus(paths), ["train", "test"], ReadOptions(), out)
    assert (out / "train/b.yml").read_text() == "nlu:\n" + LISTS
