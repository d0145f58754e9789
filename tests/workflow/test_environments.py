"""Each stage's conda file has the libraries that the stage imports when it starts."""

import ast
import re
import sys
from functools import cache

import pytest

from slotgauge._members.registry import entries
from support import ROOT

PACKAGES = {
    "markupsafe": "jinja2",
    "matplotlib": "matplotlib-base",
    "msgpack": "msgpack-python",
    "pycrfsuite": "python-crfsuite",
    "sklearn": "scikit-learn",
    "sklearn_crfsuite": "sklearn-crfsuite",
    "yaml": "pyyaml",
}
STAGES = {
    "corpus": "fetch prepare read_traffic",
    "analysis": "cluster classify suspects intent_suspects parses measure tables",
    "grammar": "grammar",
    "judge": "judge",
    "pretrained": "download embed_plain",
    "report": "report",
    "traffic": "traffic",
}
JOBS = [
    (env, f"slotgauge._workflow.stages.{stage}")
    for env, stages in STAGES.items()
    for stage in stages.split()
] + [
    (member.env, member.class_name.partition(":")[0])
    for kind in ("taggers", "classifiers")
    for member in entries(kind).values()
]


@cache
def imported_by(module):
    path = (ROOT / "workflow" / module.replace(".", "/")).with_suffix(".py")
    names = set()
    for node in ast.parse(path.read_bytes()).body if path.is_file() else ():
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    own = {name for name in names if name.startswith("slotgauge")}
    return {name.partition(".")[0] for name in names - own}.union(*map(imported_by, own))


@pytest.mark.parametrize(("env", "module"), JOBS)
def test_an_environment_has_what_its_jobs_import(env, module):
    listed = re.findall(r"([\w-]+)=", (ROOT / "envs" / f"{env}.yaml").read_text())
    libraries = imported_by(module) - sys.stdlib_module_names
    assert libraries
    assert {PACKAGES.get(library, library) for library in libraries} <= {*listed}
