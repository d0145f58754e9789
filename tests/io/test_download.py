import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from slotgauge._config.validation import complete
from slotgauge._errors import SlotgaugeError
from slotgauge._io.catalog.download import _retrieve, fetch
from slotgauge._io.catalog.published import Published
from slotgauge._workflow.wiring.rules import Wiring

RIGHT = b"BOS to oslo EOS\tO O B-city flight\n" * 50


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body, length, status = (self.server.first_answers or [self.server.answer]).pop()
        self.server.requests += 1
        self.send_response(status)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(_retrieve.retry, "sleep", lambda seconds: None)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.first_answers = []
        server.answer, server.requests = (RIGHT, len(RIGHT), 200), 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def entry(server, checksum=True, count=50):
    files = {"train": {"sub/a.iob": hashlib.sha256(RIGHT).hexdigest() if checksum else None}}
    return Published(
        f"http://127.0.0.1:{server.server_port}/", "c", "bos-eos", {"train": count}, files
    )


@pytest.mark.parametrize("checksum", [True, False])
def test_a_file_is_downloaded_once(server, tmp_path, checksum):
    for _ in range(2):
        [path] = fetch(entry(server, checksum), tmp_path)["train"]
    assert (path, path.read_bytes(), server.requests) == (tmp_path / "c/sub/a.iob", RIGHT, 1)


@pytest.mark.parametrize("checksum", [True, False])
@pytest.mark.parametrize(
    "answer",
    [(RIGHT[:340], len(RIGHT), 200), (b"<html>", 6, 200), (b"", 0, 404)],
    ids=["cut", "wrong bytes", "missing"],
)
def test_a_failed_download_leaves_nothing_and_says_what_to_do(server, tmp_path, answer, checksum):
    server.answer = answer
    with pytest.raises(SlotgaugeError, match=f"by hand.*\\n.*\\n +to {tmp_path}/c/sub/a.iob"):
        fetch(entry(server, checksum), tmp_path)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    "mishap", [(b"", 0, 503), (RIGHT[:340], len(RIGHT), 200), (b"<html>", 6, 200)]
)
def test_a_download_is_tried_again(server, tmp_path, mishap):
    server.first_answers = [mishap] * 3
    [path] = fetch(entry(server), tmp_path)["train"]
    assert (path.read_bytes(), server.requests) == (RIGHT, 4)


def test_a_missing_file_is_asked_for_once(server, tmp_path):
    server.answer = (b"", 0, 404)
    with pytest.raises(SlotgaugeError, match="404"):
        fetch(entry(server), tmp_path)
    assert server.requests == 1


def test_a_copy_with_other_bytes_is_set_aside(server, tmp_path, file):
    path = file("damaged", "c/sub/a.iob")
    fetch(entry(server), tmp_path)
    assert path.read_bytes() == RIGHT
    assert [kept.read_text() for kept in path.parent.glob("a.iob.was-*")] == ["damaged"]


def test_files_are_taken_out_of_an_archive_and_again_when_they_change(server, tmp_path):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("sub/a.iob", RIGHT)
    server.answer = packed.getvalue(), len(packed.getvalue()), 200
    source = entry(server)._replace(archive={"a.zip": hashlib.sha256(server.answer[0]).hexdigest()})
    [path] = fetch(source, tmp_path)["train"]
    path.write_bytes(b"edited")
    fetch(source, tmp_path)
    assert {file.read_bytes() for file in path.parent.iterdir()} == {RIGHT, b"edited"}
    assert (path.read_bytes(), server.requests) == (RIGHT, 1)


def test_a_file_without_a_checksum_is_verified_by_its_count(server, tmp_path):
    with pytest.raises(SlotgaugeError, match="has 50 utterances, not 51"):
        fetch(entry(server, checksum=False, count=51), tmp_path)


def test_the_receipt_that_8c11968_left_counts_as_a_download(file, tmp_path):
    receipt = file('{"url": "", "folder": "atis"}', "work/atis/fetched.json")
    checkpoints = Mock(**{"fetch.get.return_value.output": [receipt]})
    config, _ = complete({"corpora": {"atis": {}}, "results": str(tmp_path)})
    fetching = Wiring(config, checkpoints).fetching
    assert fetching.was_at_hand("atis")
    assert fetching.attempt(SimpleNamespace(corpus="atis")) == "first"
    assert [files(None) for files in fetching.of_each(lambda corpus: [corpus])] == [["atis"]]


def test_other_bytes_in_a_cached_file_with_no_checksum_change_the_request(
    file, tmp_path, monkeypatch
):
    monkeypatch.setenv("SLOTGAUGE_DATA", str(tmp_path))
    wiring = Wiring(complete({"corpora": {"m2m": {}}})[0], checkpoints=Mock())
    wiring.fetching.receipt = lambda wildcards: ["fetched.json"]
    requests = []
    for content in ("old", "old", "new"):
        file(content, "m2m/sim-R/train.json")
        requests.append(wiring.request(SimpleNamespace(corpus="m2m")))
    assert requests[0] == requests[1] != requests[2]
