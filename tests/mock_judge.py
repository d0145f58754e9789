"""A server on loopback that speaks OpenAI's chat protocol, well or badly."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, ending="stop"):
    text = content if isinstance(content, str) else json.dumps(content)
    message = {"role": "assistant", "content": text}
    return {"id": "chatcmpl-1", "choices": [{"message": message, "finish_reason": ending}]}


def asked_about(body):
    return json.loads(re.search("^The utterance:\n(.*)", body["messages"][-1]["content"], re.M)[1])


def by_length(body):
    """Answer with a probability that a test can work out for itself."""
    return 200, completion({"why": "So it seems.", "wrong": len(asked_about(body)["text"]) / 100})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        self.server.headers.append(self.headers)
        status, reply = self.server.reply(body)
        if status is None:
            return  # the connection closes with no answer
        content = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Retry-After-Ms", "1")
        if status == 307:
            self.send_header("Location", reply)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(reply=by_length):
    """`reply` takes a request's body, and returns a status and a body."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.url, server.reply = f"http://127.0.0.1:{server.server_port}/v1", reply
        server.bodies, server.headers = [], []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
