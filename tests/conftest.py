import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from slotgauge._grammar.annotations import read_annotations
from slotgauge._grammar.learner import learn
from slotgauge._grammar.schema_file import read_schema
from slotgauge._io.containers.file import File
from support import CALENDAR, ROOT, Project

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "end_to_end" or "audited" in item.fixturenames:
            item.add_marker(pytest.mark.workflow)
        if "shared" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "corpora").is_dir():
        pytest.skip("needs the real corpora in ../shared, which are not part of the project")
    return folder


@pytest.fixture
def file(tmp_path):
    """Write text or bytes to a file, exactly as given, and return its path."""

    def write(content, name="corpus.txt") -> Path:
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture(scope="session")
def audited(tmp_path_factory):
    """A project whose workflow has run. Tests only read it."""
    project = Project(tmp_path_factory.mktemp("audited") / "project")
    project.jobs = project.run()
    return project


@pytest.fixture
def project(audited, tmp_path):
    """A copy of `audited` to change and run again."""
    return Project(tmp_path / "project", like=audited)


@pytest.fixture(scope="session")
def calendar():
    schema = read_schema(CALENDAR / "schema.xml")
    return learn(schema, read_annotations(File(CALENDAR / "examples.xml"), schema))


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=quiet)
