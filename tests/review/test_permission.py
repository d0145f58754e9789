"""What an audit's folder names is not run, fetched or written without the user's say."""

import json
import os
import re
import shlex
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from typer.testing import CliRunner

from slotgauge import SlotgaugeError
from slotgauge._cli import permission
from slotgauge._cli.main import app
from slotgauge._workflow.driving import reaudit
from slotgauge._workflow.driving.caches import with_writable_caches
from slotgauge._workflow.driving.snakemake import _paths_made_absolute
from support import ROOT, called

APPLY = ("review", "apply", "results", "bot.csv", "--corpus", "bot")


class AuditStartedError(Exception):
    """It stands for the second audit, and has the settings that this was given."""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    @contextmanager
    def run_audit(out, name, given, *others):
        (out / "work").mkdir(parents=True)
        yield
        raise AuditStartedError(given)

    monkeypatch.chdir(shutil.copytree(ROOT / "tests/released/8c11968", tmp_path / "project"))
    monkeypatch.setattr(reaudit, "run_audit", run_audit)
    monkeypatch.setattr(reaudit, "_figures", lambda *arguments: None)
    monkeypatch.setattr(reaudit, "Results", lambda folder: None)
    return tmp_path / "project"


@contextmanager
def stored():
    manifest = json.loads(Path("results/manifest.json").read_text())
    yield manifest
    Path("results/manifest.json").write_text(json.dumps(manifest))


def with_member(name, **keys):
    with stored() as manifest:
        manifest["settings"]["models"].append(name)
        for key, value in keys.items():
            manifest["settings"].setdefault(key, {})[name] = value


def flags_in(refusal):
    return shlex.split(re.search(r"add (--allow .*?)\. ", str(refusal.value))[1])


@pytest.mark.parametrize(
    ("name", "keys", "asked"),
    [
        ("theirs:Tagger", {}, "run the class 'theirs:Tagger'"),
        ("a", {"taggers": {"class": "a:B", "folder": "/their work"}}, "'a:B' from '/their work'"),
        ("a", {"taggers": {"class": "a:B", "settings": {"load": "x.pkl"}}}, 'with {"load": "x.pkl'),
        ("encoder", {"settings": {"model": "their/model"}}, "download the model 'their/model'"),
    ],
)
def test_a_class_or_a_download_is_refused_until_it_is_allowed(name, keys, asked):
    with_member(name, **keys)
    with pytest.raises(SlotgaugeError, match=f"results asks to .*{asked}.*--no-audit") as refusal:
        called(*APPLY, "--out", "new")
    assert not Path("new").exists()
    with pytest.raises(AuditStartedError):
        called(*APPLY, "--out", "new", *flags_in(refusal))
    called(*APPLY, "--out", "new", "--no-audit")
    assert sorted(path.stem for path in Path("new").iterdir()) == ["changes", "test", "train"]


def test_a_class_that_the_user_names_is_the_users_own():
    with_member("a", taggers={"class": "a:B", "folder": "/theirs"})
    with pytest.raises(AuditStartedError) as started:
        called(*APPLY, "--out", "new", "--allow", "a:B")
    assert started.value.args[0]["taggers"] == {"a": {"class": "a:B", "folder": "."}}


@pytest.mark.parametrize(("answer", "outcome"), [("y", AuditStartedError), ("", SlotgaugeError)])
def test_at_a_terminal_it_asks(monkeypatch, answer, outcome):
    with_member("theirs:Tagger")
    monkeypatch.setattr(permission, "_has_a_terminal", lambda: True)
    done = CliRunner().invoke(app, [*APPLY, "--out", "new"], input=f"{answer}\n")
    assert "Do you allow this? [y/N]" in done.stderr
    assert isinstance(done.exception, outcome)


def test_an_audit_that_does_not_finish_takes_the_copy_back():
    with pytest.raises(AuditStartedError):
        called(*APPLY, "--out", "made/for/it")
    assert not Path("made").exists()


@pytest.mark.parametrize("named", ["{}/bot", "../elsewhere/bot", "results/link"])
def test_files_elsewhere_are_edited_only_if_allowed(folder, named):
    elsewhere = folder.with_name("elsewhere")
    test_file = shutil.copytree("bot", elsewhere / "bot") / "test.yml"
    Path("results/link").symlink_to(elsewhere / "bot")
    with stored() as manifest:
        text = json.dumps(manifest).replace('"bot/', f'"{named.format(elsewhere)}/')
        manifest.update(json.loads(text))
    before = test_file.read_text()
    with pytest.raises(SlotgaugeError, match=r"edit .*elsewhere/bot/test\.yml") as refusal:
        called(*APPLY, "--in-place")
    assert test_file.read_text() == before
    called(*APPLY, "--in-place", *flags_in(refusal))
    assert test_file.read_text() != before


def test_the_users_own_link_is_followed(folder):
    real = Path("bot").rename(folder.with_name("data"))
    Path("bot").symlink_to(real)
    assert "Corrected" in called(*APPLY, "--in-place")


def test_the_configuration_that_an_audit_stored_is_not_the_users_say():
    Path("theirs.py").write_text("")
    settings = {"corpora": {"bot": {"path": "bot"}}, "models": ["theirs:Tagger"], "results": "/x"}
    with pytest.raises(SlotgaugeError, match=r"run the class.* write its results to '/x'"):
        permission.require_to_run(Path("results/audit.yaml"), settings)
    permission.require_to_run(Path("results/mine.yaml"), settings)


def test_a_results_folder_cannot_stand_in_for_a_profile_or_for_modules(folder, file, monkeypatch):
    profile = file("cores: 1", "project/cluster/config.yaml")
    monkeypatch.setenv("SNAKEMAKE_PROFILE", "cluster")
    monkeypatch.setenv("PYTHONPATH", f"src{os.pathsep}")
    variables = _paths_made_absolute()
    assert variables["SNAKEMAKE_PROFILE"] == str(profile)
    assert variables["PYTHONPATH"].split(os.pathsep) == [str(folder / "src"), str(folder)]


def test_compiled_code_in_a_results_folder_is_not_loaded(file):
    left = file("", "project/results/.snakemake/cache/numba/kernels.nbi")
    with_writable_caches({"XDG_CACHE_HOME": str(file("", "no folder"))}, Path("results"))
    assert not left.exists()
