"""The default preset's pretrained member, with a model hub on loopback and without one."""

import hashlib
import json
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from slotgauge import Results
from slotgauge._workflow.driving.reaudit import same_committee
from support import DEMO, slotgauge
from tiny_models import save_model

MODEL, REVISION, CONVERTED = "FacebookAI/roberta-base", "ab12" * 10, "cd34" * 10
# The four other members are beside the point here, so they are made as small as can be.
CONFIG = f"""
corpora: {{flights: {{train: {DEMO}/flights.train.conll, test: {DEMO}/flights.test.conll}}}}
preset: standard
folds: 2
classifier_rounds: 10
settings:
  boost: {{rounds: 20}}
  crf: {{iterations: 2}}
  mlp: {{epochs: 1}}
  bigru-crf: {{epochs: 1}}
  encoder: {{epochs: 8}}
"""


class Hub(BaseHTTPRequestHandler):
    """Serves one model, in the few ways that huggingface_hub asks for it."""

    def do_GET(self):
        files, path = self.server.files, self.path.partition("?")[0]
        revision = CONVERTED if "refs%2Fpr%2F7" in path or CONVERTED in path else REVISION
        if self.server.has_old_weights and revision == REVISION:
            files = {name: data for name, data in files.items() if name != "model.safetensors"}
        if not self.server.is_up:
            return  # the connection closes with no answer
        if "/discussions" in path:
            request = {"num": 7, "title": "", "status": "open", "isPullRequest": True}
            request |= {"author": {"name": "SFconvertbot"}, "createdAt": "2024-01-01T00:00:00.000Z"}
            request["repo"] = {"name": MODEL, "type": "model"}
            body = json.dumps({"discussions": [request], "count": 1, "start": 0}).encode()
        elif "/tree/" in path:
            listed = [
                {"type": "file", "path": n, "size": len(b), "oid": "0"} for n, b in files.items()
            ]
            body = json.dumps(listed).encode()
        elif path.startswith(f"/api/models/{MODEL}"):
            siblings = [{"rfilename": name} for name in files]
            body = json.dumps({"id": MODEL, "sha": revision, "siblings": siblings}).encode()
        else:
            body = files.get(path.rpartition("/")[2])
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(body or b"")))
        self.send_header("ETag", hashlib.sha256(body or b"").hexdigest())
        self.send_header("X-Repo-Commit", revision)
        self.end_headers()
        if body and self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tmp_path):
    folder = save_model(tmp_path / "model", "roberta", "bytes")
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.is_up = {p.name: p.read_bytes() for p in folder.iterdir()}, False
        server.has_old_weights = False
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def variables(hub, tmp_path):
    return {k: v for k, v in os.environ.items() if not k.startswith("HF_")} | {
        "HF_HOME": str(tmp_path / "cache"),
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "NO_PROXY": "127.0.0.1",
    }


def revision_found(variables):
    code = f"from slotgauge._members.pretrained.hub import find; print(find({MODEL!r}).revision)"
    return subprocess.check_output([sys.executable, "-c", code], env=variables, text=True).strip()


def test_a_copy_that_was_cached_without_its_tokeniser_is_completed(hub, variables, tmp_path):
    hub.is_up = True
    assert revision_found(variables) == REVISION
    [tokeniser] = tmp_path.glob("cache/hub/*/snapshots/*/tokenizer.json")
    tokeniser.unlink()
    revision_found(variables)
    assert tokeniser.exists()


def test_an_older_model_is_taken_from_the_hubs_conversion(hub, variables):
    hub.is_up = hub.has_old_weights = True
    assert revision_found(variables) == CONVERTED


def test_the_member_is_left_out_until_its_model_can_be_had(hub, variables, tmp_path):
    (tmp_path / "config.yaml").write_text(CONFIG)

    def run(*more, **options):
        return slotgauge("run", *more, cwd=tmp_path, env=variables, **options)

    run("--config", "preset=fast", "settings={}", "models=[boost]")  # these results must not stay
    without = run()
    assert without.stdout.splitlines()[1].startswith("- The pretrained member encoder was left out")
    assert "Judged by boost, mlp, crf, bigru-crf." in without.stdout
    assert "was left out" in (tmp_path / "results/report.html").read_text()

    assert "encoder" not in same_committee(Results(tmp_path / "results"), "flights")["models"]

    hub.is_up = True
    with_it = run()
    assert f"downloading {MODEL}, 0 MB" in with_it.stderr
    trained = re.findall(r"flights/(\S+)/test: training on", with_it.stderr)
    assert sorted(trained) == ["encoder/intents", "encoder/seed1"]
    assert f"encoder uses {MODEL} at revision ab12ab1, the model for English" in " ".join(
        with_it.stdout.split()
    )
    results = Results(tmp_path / "results")
    assert "Judged by boost, mlp, crf, bigru-crf, encoder." in with_it.stdout
    assert results.table("pretrained").revision.tolist() == [REVISION]
    assert results.table("tagging").set_index("model").f1["encoder"] > 80
    for_a_second_audit = same_committee(results, "flights")["settings"]["encoder"]
    assert [for_a_second_audit[key] for key in ("model", "layers")] == [f"{MODEL}@{REVISION}", 2]

    hub.is_up = False
    assert run().stderr == ""

    (tmp_path / "config.yaml").write_text(CONFIG.replace("epochs: 8", "model: asked/for"))
    assert "asked/for" in run(fails=True).stderr
