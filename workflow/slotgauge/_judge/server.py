"""Asking a server that speaks OpenAI's chat protocol. Its client library does the retrying."""

import json
import os
from collections.abc import Iterable
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from slotgauge._io.answers.answer import Unreadable
from slotgauge._io.answers.logs import Reply, reply_in
from slotgauge._judge.answers import one_line

KEY = "SLOTGAUGE_JUDGE_KEY"  # the environment variable that holds it
_RETRIES = 3
_SECONDS_TO_CONNECT = 10
_MOST_TOKENS_IN_A_REPLY = 4000  # a model's reasoning counts too


class Unavailable(Exception):
    """No further question would fare better."""


class Server:
    def __init__(self, address: str, model: str, timeout: int, keys: Iterable[str]) -> None:
        """`keys` are those that an answer should have."""
        self._key, self._model, self._timeout = _key_for(address), model, timeout
        # The library would send what these hold, which is meant for OpenAI, to any address.
        if not _is_openais(address):
            for name in [name for name in os.environ if name.startswith("OPENAI_")]:
                del os.environ[name]
        try:
            import openai
        except ModuleNotFoundError:
            raise Unavailable("it needs an extra: pip install 'slotgauge[judge]'") from None
        try:
            self._client = openai.OpenAI(
                base_url=address,
                api_key=self._key or "none",
                timeout=openai.Timeout(timeout, connect=_SECONDS_TO_CONNECT),
                max_retries=_RETRIES,
                # A redirect, or a proxy on the way to this machine, is an address nobody named.
                http_client=openai.DefaultHttpxClient(
                    follow_redirects=False, trust_env=not _is_local(address)
                ),
            )
        except Exception as error:  # its words may quote a proxy's password
            cause = "its address, or a proxy or certificate that the environment names, is unusable"
            raise Unavailable(f"{cause} ({type(error).__name__})") from None
        # Some servers have no structured output. OpenAI's reasoning models take only that.
        structured: dict[str, Any] = {"response_format": _response_format(keys)}
        steady = {"temperature": 0, "max_tokens": _MOST_TOKENS_IN_A_REPLY}
        self._parameters_to_try = [structured | steady, structured, steady, {}]

    def reply_to(self, prompt: str) -> Reply:
        """Raise `Unreadable` if this question failed, and `Unavailable` if any would."""
        import openai

        for parameters in self._parameters_to_try:
            try:
                response = self._client.chat.completions.with_raw_response.create(
                    model=self._model, messages=[{"role": "user", "content": prompt}], **parameters
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                refusal = self._failure(error.status_code, error.body)
            except openai.APIStatusError as error:
                raise self._failure(error.status_code, error.body) from None
            except openai.APITimeoutError:
                remedy = "If it is only slow, raise --judge-timeout"
                raise Unavailable(f"it did not answer in {self._timeout} s. {remedy}") from None
            except openai.APIConnectionError:
                raise Unavailable("it cannot be reached. Check that it is running") from None
            else:
                self._parameters_to_try = [parameters]
                return self._reply_in(response.text)
        raise refusal

    def close(self) -> None:
        self._client.close()

    def _reply_in(self, body: str) -> Reply:
        try:
            reply = reply_in(json.loads(self._without_key(body)))
        except (ValueError, RecursionError):
            reply = None
        if reply is None:
            raise Unreadable("its reply is not a chat completion. Check the address")
        return reply

    def _failure(self, status: int, body: object) -> Exception:
        if status in (401, 403):  # its words may quote a part of the key
            remedy = "Check the key" if self._key else "Put its key"
            return Unavailable(f"it refused access ({status}). {remedy} in {KEY}")
        if status < 400:
            return Unavailable("it redirects to another address. Name that one if you trust it")
        message = body.get("message", body) if isinstance(body, dict) else body
        said = f"it answered {status}: {one_line(self._without_key(str(message)))!r:.200}"
        if status in (404, 405):
            return Unavailable(f"{said}. Check the model's name, and that the address ends in /v1")
        return Unavailable(said) if status in (402, 429, 503) else Unreadable(said)

    def _without_key(self, text: str) -> str:
        """A server may echo the request's headers. A key such as `1` is only a stand-in."""
        return text.replace(self._key, "[key]") if len(self._key) > 5 else text


def _key_for(address: str) -> str:
    vendors = os.environ.get("OPENAI_API_KEY", "") if _is_openais(address) else ""
    key = (os.environ.get(KEY) or vendors).strip()
    if not (key.isascii() and key.isprintable()):
        raise Unavailable(f"the key has a character that no key has. Check {KEY}")
    return key


def _is_openais(address: str) -> bool:
    return f"{address}/".startswith("https://api.openai.com/")


def _is_local(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


def _response_format(keys: Iterable[str]) -> dict[str, Any]:
    types = {"why": "string", "wrong": "number"}
    properties = {key: {"type": types.get(key, ["string", "null"])} for key in keys}
    schema = {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
    return {
        "type": "json_schema",
        "json_schema": {"name": "answer", "strict": True, "schema": schema},
    }
