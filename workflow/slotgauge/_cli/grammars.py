"""`grammar learn`, `parse`, `export` and `schema`."""

import gc
import json
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from slotgauge._cli import options
from slotgauge._errors import SlotgaugeError
from slotgauge._io.options import AS_RECOGNISED, ReadOptions
from slotgauge._io.reading import repair_notes
from slotgauge._io.writing.in_place import save_text
from slotgauge._model.corpus import Repair

app = Typer(no_args_is_help=True, help="Learn a semantic grammar, parse with it, export it.")

Form = Literal["weighted", "rules"]
GrammarFile = Annotated[Path, Argument(metavar="GRAMMAR", help="A file that `learn` wrote.")]
Force = Annotated[bool, Option("--force", help="Replace the output, and any edits made to it.")]


@app.command()
@options.reads_a_corpus
def learn(
    examples: Annotated[list[Path], Argument(help="XML annotations, or a corpus with intents.")],
    out: Annotated[Path, Option(help="The grammar to write.")],
    schema: Annotated[Path | None, Option(help="Default: derived from the corpus.")] = None,
    form: Annotated[Form, Option(help="How the grammar scores a parse.")] = "weighted",
    force: Force = False,
    reading: ReadOptions = AS_RECOGNISED,
) -> None:
    """Learn a grammar from a schema and annotated sentences."""
    from slotgauge._grammar import grammar_file, learner, schema_file
    from slotgauge._grammar.examples import read_examples

    options.refuse_existing(out, force, [*examples, schema])
    skeleton = schema_file.read_schema(schema, reading.encoding) if schema else None
    skeleton, trees, repairs = read_examples(examples, skeleton, reading)
    _tell_of(repairs)
    grammar = learner.learn(skeleton, trees, form)
    for warning in learner.uncovered(grammar):
        print(f"Warning: {warning}", file=sys.stderr)
    grammar_file.save(grammar, out)
    print(f"Learned {out} from {len(trees)} sentences")


@app.command()
def parse(
    grammar: GrammarFile,
    sentences: Annotated[
        list[str] | None, Argument(help="Default: each line of standard input.")
    ] = None,
    form: Annotated[Form | None, Option(help="Default: the grammar's own.")] = None,
    min_confidence: Annotated[
        float | None, Option(min=0, max=1, help="Below this, there is no command. Default: 0.2.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Print each sentence's semantic tree, in the notation of the annotations."""
    from slotgauge._grammar.grammar_file import load
    from slotgauge._grammar.parsing import LEAST_CONFIDENCE, TextParser

    gc.enable()  # each parse leaves large arrays in a cycle
    parser = TextParser(load(grammar), form)
    least = LEAST_CONFIDENCE if min_confidence is None else min_confidence
    for number, text in enumerate(sentences or sys.stdin, start=1):
        try:
            parsed = parser.parse(text.removeprefix("\ufeff"), least)
        except SlotgaugeError as error:
            raise SlotgaugeError(f"line {number}: {error}") from error
        print(json.dumps(parsed.as_json()) if as_json else parsed.as_xml(), flush=True)


@app.command()
def export(
    grammar: GrammarFile,
    out: Annotated[Path | None, Option(help="Default: standard output.")] = None,
    format: Annotated[
        Literal["jsgf", "srgs"] | None, Option(help="Default: srgs for .grxml or .xml, else jsgf.")
    ] = None,
    language: Annotated[str, Option(help="The language that SRGS declares.")] = "en-US",
    force: Force = False,
) -> None:
    """Write the grammar for a speech recogniser."""
    from slotgauge._grammar.export import jsgf, srgs
    from slotgauge._grammar.grammar_file import load

    is_srgs = format == "srgs" if format else out and out.suffix in (".grxml", ".xml", ".srgs")
    _emit(srgs(load(grammar), language) if is_srgs else jsgf(load(grammar)), [grammar], out, force)


@app.command()
@options.reads_a_corpus
def schema(
    corpus: Annotated[list[Path], Argument(help="A corpus with intents.")],
    out: Annotated[Path | None, Option(help="Default: standard output.")] = None,
    force: Force = False,
    reading: ReadOptions = AS_RECOGNISED,
) -> None:
    """Derive a schema from a corpus, to edit and then learn with."""
    from slotgauge._grammar.examples import read_examples
    from slotgauge._grammar.schema_file import schema_xml

    derived, _, repairs = read_examples(corpus, None, reading)
    _tell_of(repairs)
    _emit(schema_xml(derived), corpus, out, force)


def _tell_of(repairs: list[Repair]) -> None:
    for note in repair_notes(repairs):
        print(note, file=sys.stderr)


def _emit(text: str, made_from: list[Path], out: Path | None, force: bool) -> None:
    if out:
        options.refuse_existing(out, force, made_from)
        save_text(out, text)
    else:
        print(text, end="")
