"""Getting a model from a hub on loopback."""

import json
import time

import huggingface_hub
import pytest
from huggingface_hub import constants
from huggingface_hub.hf_api import api

from mock_hub import MODEL, REVISION, PullRequest, Refusal, serving
from slotgauge import SlotgaugeError
from slotgauge._members.pretrained.hub import find, is_on_this_machine
from slotgauge._members.pretrained.hub_errors import Unavailable

FILES = {"config.json": b'{"model_type": "bert"}', "tokenizer.json": b"{}"}
OLDER, CONVERTED, OTHER, ADDED = (digit * 40 for digit in "1234")
CURRENT = PullRequest([CONVERTED, REVISION, OLDER])


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with serving(FILES | {"model.safetensors": b"weights"}) as hub:
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, hub.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", hub.url)
        monkeypatch.setattr(api, "endpoint", hub.url)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        hub.waits = []
        monkeypatch.setattr(time, "sleep", hub.waits.append)
        yield hub


def test_a_copy_that_was_cached_without_its_tokeniser_is_completed(hub):
    (tokeniser := find(MODEL).folder / "tokenizer.json").unlink()
    assert find(MODEL).revision == REVISION
    assert tokeniser.exists()


@pytest.mark.parametrize("model", [MODEL, f"{MODEL}@main", f"{MODEL}@{REVISION}"])
def test_the_current_conversion_is_taken_and_then_needs_no_hub(hub, tmp_path, model):
    hub.has_old_weights = True
    hub.pull_requests = [PullRequest([OTHER, OLDER]), PullRequest([ADDED, REVISION], "x"), CURRENT]
    assert not is_on_this_machine(model)
    assert find(model).revision == CONVERTED
    hub.paths.clear()
    assert find(model).revision == find(f"{MODEL}@{CONVERTED}").revision == CONVERTED
    assert is_on_this_machine(model)
    assert hub.paths == []
    assert huggingface_hub.scan_cache_dir(tmp_path / "cache").warnings == []


@pytest.mark.parametrize(
    "requests",
    [
        [],
        [PullRequest([OTHER, OLDER])],
        [CURRENT._replace(author="SFconvertbot2")],
        [PullRequest([ADDED, CONVERTED, REVISION])],
    ],
    ids=["none", "stale", "someone else's", "added to"],
)
def test_no_other_conversion_is_taken(hub, requests):
    hub.has_old_weights, hub.pull_requests = True, requests
    with pytest.raises(SlotgaugeError, match=r"no model\.safetensors"):
        find(MODEL)
    assert not any(path.endswith(".safetensors") for path in hub.paths)


def test_a_stale_conversion_can_be_asked_for(hub):
    hub.has_old_weights, hub.pull_requests = True, [PullRequest([OTHER, OLDER])]
    with pytest.raises(SlotgaugeError, match=f"another revision.* name {MODEL}@refs/pr/1"):
        find(MODEL)
    assert find(f"{MODEL}@refs/pr/1").revision == OTHER
    assert not is_on_this_machine(MODEL)


@pytest.mark.parametrize(
    "part", ["/api/", "/tree/", "config.json", "/discussions", "/commits/", "model.safetensors"]
)
def test_a_429_is_tried_again_at_every_step(hub, part):
    hub.has_old_weights, hub.pull_requests = True, [CURRENT]
    hub.refusals = [Refusal(part, 429, {"Retry-After": "7"})] * 3
    assert find(MODEL).revision == CONVERTED
    assert hub.refusals == []
    assert min(hub.waits) >= 7


@pytest.mark.parametrize(
    ("headers", "waits"),
    [({}, [2, 4, 8, 16]), ({"RateLimit": '"api";r=0;t=200'}, [201]), ({"Retry-After": "9999"}, [])],
)
def test_a_hub_that_stays_busy_is_given_up(hub, headers, waits):
    hub.refusals = [Refusal("", 429, headers)] * 99
    with pytest.raises(Unavailable, match=r"answered 429.*Try again later"):
        find(MODEL)
    assert hub.waits == waits


@pytest.mark.parametrize(
    ("part", "status", "headers", "message"),
    [
        ("/resolve/", 401, {"X-Error-Code": "GatedRepo"}, "is gated. Ask for access"),
        (".safetensors", 403, {"X-Error-Code": "GatedRepo"}, "is gated. Ask for access"),
        ("", 401, {"X-Error-Code": "RepoNotFound"}, "no such model. Check its spelling"),
        ("", 404, {"X-Error-Code": "RepoNotFound"}, "no such model. Check its spelling"),
        ("", 404, {"X-Error-Code": "RevisionNotFound"}, "a revision that the model hub does not"),
        ("", 401, {"X-Error-Message": "Invalid credentials in Authorization header"}, "the token"),
        ("", 403, {"X-Error-Message": "x" * 200 + " in your region"}, "403 .x+ in your region"),
        ("", 503, {}, "answered 503"),
    ],
)
def test_a_refusal_gives_its_cause(hub, part, status, headers, message):
    hub.refusals = [Refusal(part, status, headers)] * 99
    with pytest.raises(Unavailable, match=f"^{MODEL} .*{message}"):
        find(MODEL)


def test_no_network_and_offline_mode_are_told_apart(hub, monkeypatch):
    hub.is_up = False
    with pytest.raises(Unavailable, match="cannot be reached"):
        find(MODEL)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(Unavailable, match="HF_HUB_OFFLINE"):
        find(MODEL)


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("model.safetensors.index.json", {"weight_map": {"a": "weights.bin"}}, "are a pickle"),
        ("config.json", {"transformers_weights": "adapter_model.bin"}, "are a pickle"),
        ("adapter_config.json", {"base_model_name_or_path": "other/model"}, "has an adapter"),
    ],
)
def test_a_folder_may_not_lead_to_other_weights(file, tmp_path, name, contents, cause):
    for own in ("config.json", "model.safetensors", "weights.bin", "adapter_model.bin"):
        file("{}", own)
    file(json.dumps(contents), name)
    with pytest.raises(SlotgaugeError, match=cause):
        find(str(tmp_path))
