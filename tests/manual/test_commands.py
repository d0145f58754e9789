"""Each command that the manual shows is parsed by the real command line, and most are run.

They run on the demo corpus, under the names that the manual uses. So their output is compared with
the manual's only where the manual itself uses the files of `data/`.
"""

import json
import re
import shlex
import shutil
import subprocess

import pandas as pd
import pytest
from typer.main import get_command

from slotgauge._cli.main import app
from support import CALENDAR, DEMO, ROOT, called

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These train, serve until they are stopped, or need an audit that has traffic.
ONLY_PARSED = r"^(audit|run|review open) |--traffic "
COPIES_OF_THE_TEST_SET = """
    test.conll old.conll new.conll seed1.conll seed2.conll first.conll old/a.conll new/a.conll
    uh_ritual.conll spinningbytes.conll sjtu_adapt.conll corpus/test.conll tweebank/test.bio
"""


def commands_of(page):
    """Return each command's arguments, with the lines that the page shows as its output."""
    text = page.read_text("utf-8")
    in_blocks = re.findall(
        r"^(?:\$ |- run: )?slotgauge (.*)\n((?:(?![`$]|slotgauge ).*\n)*)", code(text), re.M
    )
    in_tables = [(line, "") for line in re.findall(r"\| `slotgauge ([^`]*)` \|", text)]
    return [(shlex.split(line, comments=True), shown) for line, shown in in_blocks + in_tables]


def code(text):
    return "".join(re.findall(r"^```(?:sh|console|yaml)\n.*?^```\n", text, re.M | re.S))


WITH_COMMANDS = [pytest.param(page, id=page.name) for page in PAGES if commands_of(page)]


@pytest.mark.parametrize("page", WITH_COMMANDS)
def test_every_command_is_parsed(page):
    for arguments, _ in commands_of(page):
        command = get_command(app)
        while hasattr(command, "commands"):
            command = command.commands[arguments.pop(0)]
        command.make_context("slotgauge", arguments)


def test_every_option_in_the_prose_exists():
    def options_of(command):
        for parameter in command.params:
            yield from parameter.opts + parameter.secondary_opts
        for subcommand in getattr(command, "commands", {}).values():
            yield from options_of(subcommand)

    # Those of the command line's library, of pre-commit and of Snakemake.
    of_others = {"--help", "--from-ref", "--to-ref", "--config", "--configfile"}
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert set(re.findall(r"`(--[a-z-]+)", text)) - set(options_of(get_command(app))) == of_others


@pytest.fixture
def readers_folder(project, monkeypatch):
    """A folder with an audit, and with every file that the manual takes as given."""
    folder = project.folder
    monkeypatch.chdir(folder)
    (folder / "config.yaml").unlink()
    shutil.copytree(CALENDAR, folder / "data/calendar")
    (folder / "results").rename("audit")
    for name in ("by-people", "by-model"):
        (folder / name).symlink_to("audit")
    test = (DEMO / "flights.test.conll").read_text()
    files = dict.fromkeys(COPIES_OF_THE_TEST_SET.split(), test)
    files["second.conll"] = test.replace("B-city", "B-vehicle", 1)
    for name in ("corpus/train.conll", "tweebank/train.bio", "wikigold.conll.txt"):
        files[name] = (DEMO / "music.test.conll").read_text()
    files["my-bot/data/nlu.yml"] = "nlu:\n- intent: fly\n  examples: |\n    - to [Oslo](city)\n"
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    author = "-c user.name=test -c user.email=test@example.invalid"
    for step in ("init", "add corpus", f"{author} commit -m corpus", "branch origin/main"):
        subprocess.run(["git", *step.split()], check=True, capture_output=True)
    return folder


def answer(folder):
    """Do what the manual leaves to its reader: fill in the sheets, and answer the questions."""
    for name, decision in (("review", "accept"), ("disputes", "accept"), ("sample", "right")):
        if (path := folder / f"{name}.csv").exists():
            rows = pd.read_csv(path, dtype=str, keep_default_na=False)
            rows.loc[: 0 if decision == "accept" else None, "decision"] = decision
            rows.to_csv(path, index=False)
    if (path := folder / "questions.jsonl").exists():
        question = json.loads(path.read_text().splitlines()[0])
        (folder / "answers.jsonl").write_text(json.dumps({"id": question["id"], "wrong": 0.9}))


def test_the_commands_run_in_the_order_shown(readers_folder):
    compared = 0
    for arguments, shown in (command for page in PAGES for command in commands_of(page)):
        line = " ".join(arguments)
        if re.search(ONLY_PARSED, line):
            continue
        printed = called(*(part.replace("$GITHUB_BASE_REF", "main") for part in arguments))
        answer(readers_folder)
        if re.search(r"data/demo|grammar parse", line):
            assert set(shown.splitlines()) - {"..."} <= set(printed.splitlines()), line
            compared += 1
    assert compared == 2
