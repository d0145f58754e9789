"""A model hub on loopback. It serves one model under any name, as huggingface_hub asks for it."""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import unquote

MODEL, REVISION = "FacebookAI/roberta-base", "ab12" * 10
_DATE = "2024-01-01T00:00:00.000Z"


class PullRequest(NamedTuple):
    """It adds model.safetensors. `commits` are its history, newest first."""

    commits: list[str]
    author: str = "SFconvertbot"


class Refusal(NamedTuple):
    """The answer to the next request whose path holds `part`."""

    part: str
    status: int
    headers: dict[str, str]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, unquote(self.path.partition("?")[0])
        hub.paths.append(path)
        if not hub.is_up:
            return  # the connection closes with no answer
        if refusal := next((one for one in hub.refusals if one.part in path), None):
            hub.refusals.remove(refusal)
            self._answer(refusal.status, b"", refusal.headers)
            return
        commits, files = [REVISION], dict(hub.files)
        for number, request in enumerate(hub.pull_requests, start=1):
            if f"refs/pr/{number}" in path or request.commits[0] in path:
                commits = request.commits
        if hub.has_old_weights and commits == [REVISION]:
            del files["model.safetensors"]
        body = self._body(path, commits, files)
        body = json.dumps(body).encode() if isinstance(body, list | dict) else body
        headers = {"ETag": hashlib.sha256(body or b"").hexdigest(), "X-Repo-Commit": commits[0]}
        self._answer(404 if body is None else 200, body or b"", headers)

    do_HEAD = do_GET

    def _body(self, path, commits, files):
        if "/discussions" in path:  # like some mirrors, it ignores the filters
            listed = [
                {"num": number, "title": "", "status": "open", "isPullRequest": True}
                | {"author": {"name": request.author}, "createdAt": _DATE}
                | {"repo": {"name": MODEL, "type": "model"}}
                for number, request in enumerate(self.server.pull_requests, start=1)
            ]
            return {"discussions": listed, "count": len(listed), "start": 0}
        if "/commits/" in path:
            about = {"authors": [], "date": _DATE, "title": "", "message": ""}
            return [about | {"id": commit} for commit in commits]
        if "/tree/" in path:
            return [
                {"type": "file", "path": n, "size": len(b), "oid": "0"} for n, b in files.items()
            ]
        if path.startswith("/api/models/"):
            return {"id": MODEL, "sha": commits[0], "siblings": [{"rfilename": n} for n in files]}
        return files.get(path.rpartition("/")[2])

    def _answer(self, status, body, headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(files):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as hub:
        hub.files, hub.url = files, f"http://127.0.0.1:{hub.server_port}"
        hub.is_up, hub.has_old_weights = True, False
        hub.pull_requests, hub.refusals, hub.paths = [], [], []
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        yield hub
        hub.shutdown()
