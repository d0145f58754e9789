import csv
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from slotgauge._corpus.catalog import Entry, catalog
from slotgauge._corpus.download import fetch
from slotgauge._errors import SlotgaugeError
from slotgauge._files import file_sha256
from slotgauge._wiring.fingerprints import has_other_bytes

RIGHT = b"BOS to oslo EOS\tO O B-city flight\n" * 50


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body, length, status = self.server.answer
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
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answer, server.requests = (RIGHT, len(RIGHT), 200), 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def entry(server, checksum=True, count=50):
    files = {"train": {"sub/a.iob": hashlib.sha256(RIGHT).hexdigest() if checksum else None}}
    return Entry(f"http://127.0.0.1:{server.server_port}/", "c", "bos-eos", {"train": count}, files)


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
    with pytest.raises(SlotgaugeError, match=f"by hand and put it at {tmp_path}/c/sub/a.iob"):
        fetch(entry(server, checksum), tmp_path)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_damaged_copy_is_replaced(server, tmp_path, file):
    path = file("damaged", "c/sub/a.iob")
    fetch(entry(server), tmp_path)
    assert path.read_bytes() == RIGHT


def test_a_file_without_a_checksum_is_verified_by_its_count(server, tmp_path):
    with pytest.raises(SlotgaugeError, match="has 50 utterances, not 51"):
        fetch(entry(server, checksum=False, count=51), tmp_path)


def test_other_bytes_in_the_cache_are_noticed(file, tmp_path, monkeypatch):
    monkeypatch.setenv("SLOTGAUGE_DATA", str(tmp_path))
    read_earlier = {"c/a.iob": file_sha256(file("old", "c/a.iob"))}
    assert not has_other_bytes(read_earlier)
    file("new", "c/a.iob")
    assert has_other_bytes(read_earlier)


def test_the_catalog_has_the_published_commits_and_checksums(shared):
    with (shared / "sources.tsv").open() as file:
        published = {
            "{github_repository}/{commit}/{path}".format_map(row): row["sha256"]
            for row in csv.DictReader(file, delimiter="\t")
        }
    for known in catalog().values():
        for name, sha256 in (item for files in known.files.values() for item in files.items()):
            assert published.get(known.url.split("/", 3)[3] + name) == sha256
