"""Two small assistants with traffic, each written to the current folder and audited there."""

import shutil
from itertools import product
from pathlib import Path

from stages import audit

CITIES, DAYS = ("Oslo", "Lima", "Rome", "Bern"), ("today", "soon", "tonight")
RASA = "\n".join(
    [
        'version: "3.1"\nnlu:\n- intent: book  # travel\n  examples: |',
        *(f"    - fly to [{city}](city) {day}" for city, day in product(CITIES, DAYS)),
        "    - I'm off to New [York](city)!",
        "    - will it rain in [Kyiv](city)?",
        "- intent: weather\n  examples: |",
        *(f"    - will it rain in [{city}](city) {day}" for city, day in product(CITIES, DAYS)),
        "",
    ]
)
RASA_TRAFFIC = [
    *("fly to Riga today", "Any snow in San José?", "I want a refund", "tell me a joke"),
    *("my card is 4111", "a [hotel](link)", "FLY TO OSLO TODAY"),
]

CSV_TRAIN = "text,intent\n" + "".join(
    f"where is my {thing},track\ncancel the {thing},cancel\n"
    for thing in ("order", "box", "bed", "sofa")
)
CSV_TEST = "text,intent\nwhere is the lamp now,track\ncancel it,cancel\nsing a song,oos\n"
CSV_TRAFFIC = [
    *("where is my parcel", '=cancel, "now"', "thanks a lot for that", "Cancel it!"),
    "so where is the lamp now",
]


def restored(project):
    """Return a project's folder as it was when this was first called. Its audit names that path."""
    if (kept := project.with_name(f"{project.name}-as-audited")).exists():
        shutil.rmtree(project)
        shutil.copytree(kept, project)
    else:
        shutil.copytree(project, kept)
    return project


def audit_rasa(traffic=RASA_TRAFFIC):
    _audit({"nlu.yml": RASA}, traffic, ["crf"])


def audit_csv():
    _audit({"train.csv": CSV_TRAIN, "test.csv": CSV_TEST}, CSV_TRAFFIC, [])


def _audit(files, traffic, taggers):
    """A second audit takes the files as they are by then."""
    if not (data := Path("data").resolve()).exists():
        data.mkdir()
        for name, text in files.items():
            (data / name).write_text(text, encoding="utf-8")
    Path("said.txt").write_text("\n".join(traffic), encoding="utf-8")
    audit(data, taggers, Path("audit"), ["linear"], with_page=False, traffic="said.txt")
