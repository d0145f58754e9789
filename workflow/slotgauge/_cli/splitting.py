"""`split`: train, dev and test, with nothing leaking between them."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from slotgauge._api.arguments import as_keywords
from slotgauge._cli import options, printing
from slotgauge._io.options import AS_RECOGNISED, ReadOptions

_COLUMNS = ("utterances", "spans", "slots", "intents")


@options.reads_a_corpus
def split(
    files: Annotated[list[Path], Argument(help="The corpus. Any splits that it has are undone.")],
    out: Annotated[Path, Option(help="A new folder, which can then be audited.")],
    dev: Annotated[float, Option(min=0, max=0.45, help="The share for dev, or 0 for none.")] = 0.1,
    test: Annotated[float, Option(min=0.01, max=0.5, help="The share for test.")] = 0.1,
    seed: Annotated[int, Option(min=0, help="The same seed gives the same splits.")] = 1,
    unseen_values: Annotated[
        bool, Option("--unseen-values", help="Keep dev's and test's slot values out of training.")
    ] = False,
    allow_patterns: Annotated[
        bool, Option("--allow-patterns", help="Let splits share wording around other values.")
    ] = False,
    gap: Annotated[
        float, Option(min=0.01, max=100, help="Say how large a test set would detect this F1 gap.")
    ] = 2.0,
    as_json: options.AsJson = False,
    reading: ReadOptions = AS_RECOGNISED,
) -> None:
    """Make train, dev and test in the corpus's own format, balanced and without leaks."""
    from slotgauge._api import splitting

    result = splitting.split(
        files,
        out=out,
        dev=dev,
        test=test,
        seed=seed,
        unseen_values=unseen_values,
        allow_patterns=allow_patterns,
        gap=gap,
        **as_keywords(reading),
    )
    printing.show(result, as_json, [*_counts(result["splits"]), *splitting.sentences(result)])


def _counts(splits: Mapping[str, Any]) -> Iterator[str]:
    yield "       share" + "".join(f"{column:>12}" for column in _COLUMNS)
    for name, row in splits.items():
        yield f"{name:5}{row['share']:6.1f}%" + "".join(f"{row[c]:12}" for c in _COLUMNS)
