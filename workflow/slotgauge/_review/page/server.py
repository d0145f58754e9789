"""The page's server. Only a browser on this machine that was given its address may use it.

Every path starts with a secret token. A cookie would not do, since a browser sends it to every
other port of the machine too.
"""

import logging
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from flask import Blueprint, Flask, Response, abort, redirect, request
from waitress.server import create_server

from slotgauge._errors import SlotgaugeError
from slotgauge._review.blanks import VERSION
from slotgauge._review.page.cards import Json
from slotgauge._review.page.changes import Changes
from slotgauge._review.page.document import SERVED_POLICY, STATIC, served_html
from slotgauge._review.page.queues import Queue
from slotgauge._review.page.traffic import Traffic
from slotgauge._review.page.trial import Trial
from slotgauge._review.review import Review

_HOST = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": f"{SERVED_POLICY}; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Page(NamedTuple):
    """What is served. `rules` are the editor's."""

    review: Review
    title: str
    queues: Sequence[Queue | Traffic]
    rules: Json
    changes: Changes


class Server:
    """`address` opens the page. So does `single_use_address`, which is safe on a command line."""

    def __init__(self, page: Page, port: int) -> None:
        token, ticket = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        unused = [f"/{token}/"]
        app = Flask(__name__, static_folder=None)
        app.config["TRUSTED_HOSTS"] = [_HOST, "localhost"]
        app.register_blueprint(_routes(page), url_prefix=f"/{token}")
        app.add_url_rule(
            f"/{ticket}", "once", lambda: redirect(unused.pop()) if unused else abort(404)
        )
        app.before_request(_require_own_origin)
        app.after_request(_with_headers)
        app.register_error_handler(404, _not_found)
        for kind in (SlotgaugeError, OSError):
            app.register_error_handler(kind, lambda error: ({"problem": str(error)}, 409))
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        try:
            # One thread answers, so no request sees another's work half done.
            self._server = create_server(app, host=_HOST, port=port, threads=1)
        except OSError as error:
            raise SlotgaugeError(f"Port {port}: {error.strerror}. Give another --port.") from error
        origin = f"http://{_HOST}:{self._server.effective_port}"
        self.address, self.single_use_address = f"{origin}/{token}/", f"{origin}/{ticket}"

    def run(self) -> None:
        """Serve until Ctrl-C."""
        self._server.run()


def _routes(page: Page) -> Blueprint:
    review, title, queues, rules, changes = page
    routes = Blueprint("page", __name__, static_folder=STATIC, static_url_path="/static")
    by_name, trial = {queue.name: queue for queue in queues}, Trial(review)

    def queue_called(name: str) -> Queue | Traffic:
        return by_name.get(name) or abort(404)

    @routes.get("/")
    def html() -> str:
        return served_html(title)

    @routes.get("/api/review")
    def description() -> Json:
        listed = [queue.description() for queue in queues]
        return {"version": VERSION, "corpus": review.name, "rules": rules, "queues": listed}

    @routes.get("/api/queues/<name>")
    def state(name: str) -> Json:
        return queue_called(name).state()

    @routes.post("/api/queues/<name>/cards")
    def cards(name: str) -> list[Json]:
        return queue_called(name).cards(_list_of(int))

    @routes.post("/api/queues/<name>/entries")
    def add(name: str) -> Json:
        queue, entries = queue_called(name), _list_of(dict)
        trial.require_writable(entries)
        review.add(entries)
        return queue.state()

    @routes.post("/api/changes")
    def show_changes() -> Json:
        return changes.show()

    @routes.post("/api/changes/<plan>")
    def apply(plan: str) -> Json:
        changes.apply(plan)
        return {}

    return routes


def _list_of(kind: type) -> list[Any]:
    given = request.get_json()
    is_sound = isinstance(given, list) and all(isinstance(item, kind) for item in given)
    return given if is_sound else abort(400)


def _require_own_origin() -> None:
    """A browser names the origin whenever a page writes, or reads from another origin."""
    is_a_plain_read = request.method == "GET" and request.origin is None
    if not is_a_plain_read and request.origin != f"http://{request.host}":
        abort(403)


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _not_found(_: Exception) -> tuple[str, int]:
    return "Open the whole address that <code>slotgauge review open</code> printed.", 404
