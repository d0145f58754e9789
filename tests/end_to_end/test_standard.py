"""The default preset's pretrained member, with a model hub on loopback and without one."""

import os
import re

import pytest

from mock_hub import MODEL, REVISION, serving
from slotgauge import Results
from slotgauge._workflow.driving.reaudit import same_committee
from support import DEMO, slotgauge
from tiny_models import save_model

# The four other members are beside the point here, so they are made as small as can be.
CONFIG = f"""
corpora: {{flights: {{train: {DEMO}/flights.train.conll, test: {DEMO}/flights.test.conll}}}}
preset: standard
folds: 2
classifier_rounds: 10
settings:
  boost: {{rounds: 20}}
  crf: {{iterations: 2}}
  mlp: {{epochs: 1, least_steps: 1}}
  bigru-crf: {{epochs: 1, least_steps: 1}}
  encoder: {{epochs: 8}}
"""


@pytest.fixture
def hub(tmp_path):
    folder = save_model(tmp_path / "model", "roberta", "bytes")
    with serving({path.name: path.read_bytes() for path in folder.iterdir()}) as server:
        server.is_up = False
        yield server


@pytest.fixture
def variables(hub, tmp_path):
    return {k: v for k, v in os.environ.items() if not k.startswith("HF_")} | {
        "HF_HOME": str(tmp_path / "cache"),
        "HF_ENDPOINT": hub.url,
        "NO_PROXY": "127.0.0.1",
    }


def test_the_member_is_left_out_until_its_model_can_be_had(hub, variables, tmp_path):
    (tmp_path / "config.yaml").write_text(CONFIG)

    def run(*more, **options):
        return slotgauge("run", *more, cwd=tmp_path, env=variables, **options)

    run("--config", "preset=fast", "settings={}", "models=[boost]")  # these results must not stay
    without = run()
    assert without.stdout.splitlines()[1].startswith("- The pretrained member encoder was left out")
    assert "Judged by boost, mlp, crf, bigru-crf." in without.stdout
    assert "was left out" in (tmp_path / "results/report.html").read_text()

    those_trained = same_committee(Results(tmp_path / "results"), "flights")
    assert not {"encoder", "sbert"} & {*those_trained["models"], *those_trained["intent_models"]}

    hub.is_up = True
    with_it = run()
    assert f"downloading {MODEL}, 0 MB" in with_it.stderr
    trained = re.findall(r"flights/(boost|mlp|crf|bigru-crf|encoder|\w+/intents): ", with_it.stderr)
    assert sorted(trained) == ["encoder", "sbert/intents"]
    assert f"encoder uses {MODEL} at revision ab12ab1, the model for English" in " ".join(
        with_it.stdout.split()
    )
    results = Results(tmp_path / "results")
    assert "Judged by boost, mlp, crf, bigru-crf, encoder." in with_it.stdout
    assert results.table("pretrained").revision.tolist() == [REVISION] * 2
    assert results.table("tagging").set_index("model").f1["encoder"] > 80
    pinned = same_committee(results, "flights")["settings"]
    assert [pinned["encoder"][key] for key in ("model", "layers")] == [f"{MODEL}@{REVISION}", 2]
    assert pinned["sbert"]["model"] == f"sentence-transformers/all-MiniLM-L6-v2@{REVISION}"

    hub.is_up = False
    assert run().stderr == ""

    (tmp_path / "config.yaml").write_text(CONFIG.replace("epochs: 8", "model: asked/for"))
    assert "asked/for" in run(fails=True).stderr
