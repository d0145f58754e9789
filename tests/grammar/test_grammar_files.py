"""Schemas, annotations, saved grammars and exports."""

import json
from xml.etree import ElementTree

import pytest
from pocketsphinx import Jsgf, LogMath

from slotgauge import Grammar, SlotgaugeError
from slotgauge._grammar import grammar_file
from slotgauge._grammar.annotations import read_annotations
from slotgauge._grammar.export import jsgf, srgs
from slotgauge._grammar.parser import Parser
from slotgauge._grammar.schema_file import read_schema
from slotgauge._io.containers.file import File
from support import CALENDAR, DEMO, called, said, slotgauge

COVERED = [
    "invite ed to the meeting with alex",
    "please cancel sam 's call on july twenty first",
    "book a call tomorrow at five thirty pm for two hours",
]
NOT_COVERED = [
    "invite noor to the meeting",
    "cancel the with meeting",
    "um cancel the meeting",
    "ed",
]
VERSION_1 = """
version: 1
commands:
  Order: {slots: {dish: Food}}
types:
  Food: {open: false}
head:
  Order: {I'd Like: 2, no: }
values:
  Food: {soup: 1, 007: 1}
"""


@pytest.mark.parametrize(
    ("schema", "line", "cause"),
    [
        ('<!DOCTYPE s [<!ENTITY a "b">]>\n<schema/>', 1, "not allowed"),
        ('\n<!DOCTYPE s SYSTEM "other.dtd"><schema/>', 2, "not allowed"),
        ('<schema>\n<command name="&a;"/></schema>', 2, "undefined entity"),
        ("<schema>\n<command name=”A”/></schema>", 2, "quotes are straight"),
        ('<schema>\n<comand name="A"/></schema>', 2, "Did you mean 'command'?"),
        (
            '<schema><command name="A">\n<slot type="X"/></command></schema>',
            2,
            "'X' is not defined",
        ),
        ('<schema><command name="A"/>\n<command name="A"/></schema>', 2, "defined twice"),
        ('<schema>\n<type name="X" library="tiem"/></schema>', 2, "Did you mean 'time'?"),
        ('<schema>\n<type name="X" values="none.txt"/></schema>', 2, "does not exist"),
        ('<schema version="2"/>', 1, "Upgrade"),
        ("<schema>" * 100, 1, "nesting"),
    ],
)
def test_a_bad_schema_is_refused_at_its_line(file, schema, line, cause):
    with pytest.raises(SlotgaugeError, match=f"schema.xml:{line}: ") as refusal:
        read_schema(file(schema, "schema.xml"))
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("inner", "cause"),
    [
        ('<People text="Al"/>', "not in its parent's text"),
        ('<People text="Ed"/>', 'occurrence="2"'),
        ('<Peeple text="see"/>', "Did you mean 'People'?"),
        ('<People text="see"><Date text="see"/></People>', "not an entity"),
    ],
)
def test_a_bad_annotation_is_refused_at_its_line(calendar, file, inner, cause):
    path = file(f'<NewAppt text="see Ed and Ed">\n{inner}</NewAppt>')
    with pytest.raises(SlotgaugeError, match=":2: ") as refusal:
        read_annotations(File(path), calendar)
    assert cause in str(refusal.value)


def test_a_printed_parse_is_an_annotation(calendar, file):
    tree = Parser(calendar).parse(tuple(COVERED[0].split()))
    assert read_annotations(File(file(tree.as_xml())), calendar) == [tree]


def test_a_saved_grammar_is_loaded_whole(calendar, tmp_path):
    grammar_file.save(calendar, tmp_path / "g.yaml")
    assert grammar_file.load(tmp_path / "g.yaml") == calendar


def test_a_typed_grammar_of_version_1_parses(file):
    parser = Parser(grammar_file.load(file(VERSION_1)))
    assert parser.parse(("I'd", "like", "007", "tea")).paths() == [("Order", "dish", "007")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 2", ":2: .*later slotgauge"),
        ("soup: 1", "soup: many", ":10: expected a whole number"),
        ("dish: Food", "dish: Fod", ":4: .*Did you mean 'Food'"),
        ("head:\n  Order", "head:\n  Ordr", ":8: .*Did you mean 'Order'"),
    ],
)
def test_a_bad_edit_is_refused_at_its_line(file, old, new, message):
    with pytest.raises(SlotgaugeError, match=message):
        grammar_file.load(file(VERSION_1.replace(old, new)))


def test_pocketsphinx_accepts_what_the_jsgf_covers_and_nothing_else(calendar, file):
    compiled = Jsgf(str(file(jsgf(calendar))))
    model = compiled.build_fsg(compiled.get_rule("slotgauge.sentence"), LogMath(), 1.0)
    assert [sentence for sentence in COVERED + NOT_COVERED if model.accept(sentence)] == COVERED


def test_the_srgs_covers_the_same_sentences(calendar):
    root = ElementTree.fromstring(srgs(calendar))
    rules = {rule.get("id"): rule[0] for rule in root}

    def rests(element, heard):
        """Return what may be left of each of `heard` once this element has matched."""
        if not heard or element.tag.endswith("one-of"):
            return {rest for item in element if heard for rest in rests(item, heard)}
        if element.tag.endswith("ruleref"):
            return rests(rules[element.get("uri")[1:]], heard)
        said = "".join(f"{word} " for word in (element.text or "").split())
        left = {text.removeprefix(said) for text in heard if text.startswith(said)}
        for child in element:
            left = rests(child, left)
        if element.get("repeat") == "0-" and left - heard:
            left |= rests(element, left - heard)
        return left | heard if element.get("repeat") else left

    start = rules[root.get("root")]
    assert [s for s in COVERED + NOT_COVERED if "" in rests(start, {f"{s} "})] == COVERED


def test_the_commands_from_a_corpus_to_an_export(tmp_path):
    corpus, schema, grammar = DEMO / "flights.train.conll", tmp_path / "s.xml", tmp_path / "g.yaml"
    called("grammar", "schema", corpus, "--out", schema)
    learning = ("grammar", "learn", corpus, "--schema", schema, "--out", grammar)
    called(*learning)
    with pytest.raises(SlotgaugeError, match="already there"):
        called(*learning)
    tree = json.loads(slotgauge("grammar", "parse", grammar, "--json", input=" a taxi\n").stdout)
    assert 0.2 < tree.pop("confidence") <= 1
    [slot] = tree.pop("children")
    whole = {"name": "transport", "entity": None, "text": "a taxi", "start_char": 1, "end_char": 7}
    assert tree == whole
    assert [slot[key] for key in ("text", "start_char", "end_char", "children")] == [
        "taxi",
        3,
        7,
        [],
    ]
    assert called("grammar", "export", grammar).startswith("#JSGF V1.0")


@pytest.mark.parametrize(
    ("command", "lacks"), [("other", "command 'go'"), ("go", "plain slot 'city' in go")]
)
def test_a_corpus_that_does_not_fit_its_schema_is_refused(file, command, lacks):
    schema = file(f'<schema><command name="{command}"/></schema>', "schema.xml")
    with pytest.raises(SlotgaugeError, match=f"the schema has no {lacks}"):
        Grammar.learn([said("to [Oslo](city)", "go")], schema=schema)


def test_learning_prints_its_warnings(tmp_path):
    files = (CALENDAR / "examples.xml", "--schema", CALENDAR / "schema.xml")
    done = slotgauge("grammar", "learn", *files, "--out", tmp_path / "g.yaml")
    assert done.stderr == "Warning: no example covers the slot ApptByAttributes/EndTime\n"
