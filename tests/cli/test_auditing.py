"""`audit`, `init` and `run`, and the command by which they start Snakemake."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml
from snakemake.cli import parse_args
from snakemake.utils import available_cpu_count

from slotgauge._config.validation import complete
from slotgauge._workflow.driving.snakemake import command
from support import DEMO, ROOT, called, slotgauge, table


@pytest.mark.workflow
def test_init_writes_a_configuration_that_run_accepts(tmp_path):
    called("init", tmp_path)
    assert complete(yaml.safe_load((tmp_path / "config.yaml").read_text()))[0].preset == "standard"
    planned = slotgauge("run", "--dry-run", cwd=tmp_path)
    assert "fetch:" in planned.stdout + planned.stderr


@pytest.mark.parametrize("by_variable", [False, True])
@pytest.mark.parametrize(
    ("profile", "asked", "expected"),
    [("cores: 999", None, 999), ("cores: 999", 3, 3), ("retries: 1", None, available_cpu_count())],
)
def test_a_profiles_cores_hold_unless_others_are_asked_for(
    file, monkeypatch, by_variable, profile, asked, expected
):
    path = file(profile, "site/config.yaml")
    if by_variable:
        monkeypatch.setenv("SNAKEMAKE_PROFILE", str(path.parent))
    started = command(path, asked, [] if by_variable else ["--profile", str(path.parent)])
    _, read = parse_args(started[started.index("snakemake") + 1 :])
    assert read.cores == expected


@pytest.mark.parametrize("options", [["--profile", "slurm"], ["--profile=slurm"]])
def test_the_profile_slurm_is_the_bundled_one(tmp_path, options):
    started = command(tmp_path / "config.yaml", 1, options)
    assert any(option.endswith(str(ROOT / "profiles/slurm")) for option in started)


@pytest.mark.workflow
def test_a_failed_job_shows_its_cause_and_nothing_else(file, tmp_path):
    output = file((DEMO / "flights.test.conll").read_text().replace("oslo", "bergen"), "out.conll")
    line = output.read_text().split("bergen")[0].count("\n") + 1
    splits = ["--train", DEMO / "flights.train.conll", "--test", DEMO / "flights.test.conll"]
    options = ["--predictions", f"mine={output}", "--out", tmp_path / "out"]
    started, message = slotgauge("audit", *splits, *options, fails=True).stderr.splitlines()
    assert started == "flights/prepare: started"
    assert message.startswith(f"Error: corpus flights: {output}:{line}: word ")
    assert "is 'bergen', but in the reference it is 'oslo'" in message
    assert not list((tmp_path / "out").rglob("*.npz"))


@pytest.mark.workflow
def test_the_wheel_audits_from_another_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    # Numba takes its cache if the source has the same date, which spares a minute of compiling.
    own, copy = (
        root / "slotgauge/_members/boosting" for root in (ROOT / "workflow", tmp_path / "site")
    )
    shutil.copystat(own / "kernels.py", copy / "kernels.py")
    (copy / "__pycache__").mkdir()
    for cached in own.glob("__pycache__/*.nb?"):
        shutil.copy(cached, copy / "__pycache__")
    test = DEMO / "flights.test.conll"
    done = slotgauge(
        *("audit", "--train", DEMO / "flights.train.conll", "--test", test, "--out", "audit"),
        *("--models", "crf", "--no-intents", "--predictions", f"oracle={test}"),
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site"), "PYTHONDONTWRITEBYTECODE": ""},
    )
    assert "flights" in done.stdout
    assert done.stdout.count("Verdict on") == 1
    stages = re.findall(r"^(\S+): started$", done.stderr, re.MULTILINE)
    assert len(stages) == len(set(stages))
    assert "training on" not in done.stderr
    assert table(tmp_path / "audit/tables/tagging.tsv").model.tolist() == ["crf", "oracle"]
    assert list((tmp_path / "site").rglob("classify.*.pyc")), "the wheel's code ran"
