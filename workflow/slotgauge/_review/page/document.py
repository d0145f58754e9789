"""The page's HTML. The offline file also holds its code, and its cards as gzipped JSON."""

import gzip
import json
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

import jinja2
from markupsafe import Markup

from slotgauge._review.page.cards import Json

STATIC = Path(__file__).with_name("static")

_POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:"
SERVED_POLICY = f"{_POLICY}; script-src 'self'; style-src 'self'; connect-src 'self'"


def served_html(corpus: str) -> str:
    return _rendered(corpus=corpus, policy=SERVED_POLICY, packed=None)


def offline_html(review: Json) -> str:
    script, style = _joined_modules(), (STATIC / "page.css").read_text(encoding="utf-8")
    data = json.dumps(review, separators=(",", ":"), allow_nan=False).encode()
    return _rendered(
        corpus=review["corpus"],
        policy=f"{_POLICY}; script-src {_hash_source(script)}; style-src {_hash_source(style)}",
        packed=b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode(),
        script=Markup(script),
        style=Markup(style),
    )


def _joined_modules() -> str:
    """A local file may not import modules. Their names are distinct, so they can share one."""
    files = sorted(STATIC.glob("*.js"), key=lambda file: (file.name == "main.js", file.name))
    code = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return re.sub(r"^import [^;]*;\n", "", code, flags=re.MULTILINE)


def _hash_source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _rendered(**context: object) -> str:
    template = (STATIC / "page.html").read_text(encoding="utf-8")
    return jinja2.Template(template, autoescape=True).render(context)
