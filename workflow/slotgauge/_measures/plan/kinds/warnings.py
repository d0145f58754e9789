"""What reading the files warned of, such as a label that a Rasa project's domain lacks."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from slotgauge._measures.phrases import counted
from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.step import Step

KIND = "warnings"


def steps(case: Case) -> Iterator[Step]:
    """Nothing says what these cost, so the step has no points and comes last."""
    if not (warnings := case.corpus.warnings):
        return
    first = warnings[0]
    if place := re.match(r"(.+?):\d+: ", first):  # the verdict names a file without its folder
        first = PurePath(place[1]).name + first[place.end(1) :]
    yield Step(
        KIND,
        f"Look at {counted(len(warnings), 'warning')} about the files",
        f"{'The first is' if warnings[1:] else 'It is'}: {first}",
        "Mend the files, unless they are meant so.",
        [],
        command=case.command("check"),
    )
