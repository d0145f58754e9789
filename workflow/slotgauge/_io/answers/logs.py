"""Replies of OpenAI's, Anthropic's and Gemini's interfaces, and the rows of files that hold them.

Gemini's REST interface spells its keys in camel case, and its Python library with underscores.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from slotgauge._io.containers.cell_values import as_items, parsed_cell

CUT_OFF = "it was cut off"
REFUSED = "the model refused"
_FAILURE_OF_ENDING = {
    **dict.fromkeys(["length", "max_tokens", "model_context_window_exceeded"], CUT_OFF),
    **dict.fromkeys(["incomplete", "pause_turn"], CUT_OFF),
    **dict.fromkeys(["refusal", "content_filter", "safety"], REFUSED),
}
_UNFINISHED = ("failed", "cancelled", "queued", "in_progress", "schema_enforcement_failed")
_NO_RESULT = ("errored", "expired", "canceled", "error")
_REPLY_KEYS = ("response", "result", "body", "message", "completion", "output", "modelOutput")
_REQUEST_KEYS = ("request", "body", "params", "kwargs", "modelInput")
_CONVERSATION_KEYS = ("messages", "contents", "conversations", "conversation", "input")
_OF_THE_USER = ("user", "human")
_OF_THE_MODEL = ("assistant", "model", "gpt", "ai", "function_call")
_TEXT_BLOCKS = ("text", "output_text", "input_text")
_CALL_BLOCKS = ("function_call", "tool_use", "tool_call", "function", "custom_tool_call")
_OTHER_BLOCKS = ("message", "reasoning", "thinking", "redacted_thinking", "refusal")


class Call(NamedTuple):
    tool: str
    arguments: Any


class Reply(NamedTuple):
    """What a model sent back, without its reasoning."""

    text: str = ""
    calls: tuple[Call, ...] = ()
    failure: str | None = None


class Exchange(NamedTuple):
    """`answer` is for `read_answers`. `prompt` is the user's last message, if the row has it."""

    id: str | None
    prompt: str | None
    answer: Any


def exchange_in(row: Mapping[str, Any]) -> Exchange | None:
    """Return None if the row is of no log, batch file or fine-tuning file."""
    turns = _conversation_in(row)
    asked = [number for number, turn in enumerate(turns) if _is_a_question(turn)]
    later = turns[asked[-1] + 1 :] if asked else []
    reply = reply_in(row) or _reply_among(later)
    metadata = row.get("metadata")
    ids = [row.get("custom_id"), row.get("key"), row.get("recordId")]
    ids += [_field(metadata, "key")] if "response" in row or "error" in row else []
    id = next((str(one) for one in ids if isinstance(one, str | int)), None)
    if reply is None:
        is_of_a_batch = "custom_id" in row or (id is not None and len(row) == 2)
        has_failed = is_of_a_batch or ("request" in row and bool(asked))
        error = row.get("error") or row.get("status")
        if not (has_failed and error) or row.get("response"):
            return None
        reply = _error(error)
    return Exchange(id, _message(turns[asked[-1]]).text if asked else None, reply)


def is_a_request(row: Mapping[str, Any]) -> bool:
    """Whether a row is a line of a batch's input."""
    is_bare = row.keys() <= {"custom_id", "key", "recordId", "method", "url", *_REQUEST_KEYS}
    return is_bare and bool(_conversation_in(row)) and exchange_in(row) is None


def reply_in(value: Any, depth: int = 0) -> Reply | None:
    """Return the reply that a value is, or that it holds under a usual key."""
    if isinstance(value, Reply):
        return value
    if _is_a_list_with(value, "role") and _is_a_list_with(value[-1:], "content"):
        return _response(value[-1])
    if isinstance(value, list):
        return _blocks(value) if value and all(map(_is_a_block, value)) else None
    if not isinstance(value, Mapping) or depth > 4:
        return None
    if reply := _response(value):
        return reply
    for key in _REPLY_KEYS:
        inner = value.get(key)
        if isinstance(inner, str) and inner.startswith("{"):
            inner = parsed_cell(inner)
        if isinstance(inner, Mapping | list) and (reply := reply_in(inner, depth + 1)):
            return reply
    return None


def _response(value: Mapping[str, Any]) -> Reply | None:
    status, error = value.get("status_code"), value.get("error")
    if isinstance(status, int) and status >= 400:
        return _error(_field(value.get("body"), "error") or status)
    if value.get("type") in _NO_RESULT and set(value) <= {"type", "error", "request_id"}:
        return _error(error or value["type"])
    if _is_a_list_with(value.get("choices"), "message", "finish_reason"):
        choice = value["choices"][0]
        reply = _message(choice.get("message") or {"content": choice.get("text")})
        return _ended(reply, choice.get("finish_reason"))
    if _is_a_list_with(value.get("candidates"), "content", "finishReason", "finish_reason"):
        return _candidate(value["candidates"][0])
    if _field(_field(value, "promptFeedback", "prompt_feedback"), "blockReason", "block_reason"):
        return Reply(failure=REFUSED)
    if value.get("object") == "response":
        reply = _error(error) if error else _blocks(value.get("output"))
        is_filtered = _field(value.get("incomplete_details"), "reason") == "content_filter"
        return _ended(reply, "content_filter" if is_filtered else value.get("status"))
    is_a_message = _role(value) in _OF_THE_MODEL and ("content" in value or "parts" in value)
    if (
        is_a_message
        or "stop_reason" in value
        or _is_a_list_with(value.get("tool_calls"), "function")
    ):
        return _ended(_message(value), _field(value, "stop_reason", "done_reason"))
    if set(value) <= {"tool_calls", "content"} and not value.get("tool_calls", True):
        return _message(value)
    return None


def _candidate(candidate: Mapping[str, Any]) -> Reply:
    """Gemini has many names for an ending, and only one of them is good."""
    ending = str(_field(candidate, "finishReason", "finish_reason") or "stop")
    ending = ending.lower().removeprefix("finishreason.")
    if ending in ("stop", "1", "finish_reason_unspecified"):
        return _message(candidate.get("content"))
    return Reply(failure=_FAILURE_OF_ENDING.get(ending, f"it ended with {ending:.40}"))


def _ended(reply: Reply, ending: object) -> Reply:
    if failure := _FAILURE_OF_ENDING.get(str(ending)):
        return Reply(failure=failure)
    return _error(ending) if ending in _UNFINISHED and not reply.failure else reply


def _error(error: Any) -> Reply:
    error = _field(error, "error") or error
    return Reply(failure=f"the request failed ({_field(error, 'code', 'type') or error!s:.60})")


def _message(message: Any) -> Reply:
    if _field(message, "refusal"):
        return Reply(failure=REFUSED)
    content = _field(message, "content", "parts", "value")
    reply = Reply(content) if isinstance(content, str) else _blocks(content)
    listed = _field(message, "tool_calls") or [_field(message, "function_call")]
    listed = parsed_cell(listed) if isinstance(listed, str) else listed
    calls = [_call(_field(call, "function", "custom") or call) for call in as_items(listed) if call]
    return reply._replace(calls=reply.calls or tuple(calls))


def _blocks(blocks: Any) -> Reply:
    texts: list[str] = []
    calls: list[Call] = []
    for block in as_items(blocks):
        kind, text = _field(block, "type") or "text", _field(block, "text")
        if kind == "refusal":
            return Reply(failure=REFUSED)
        if kind == "message":
            inner = _message(block)
            if inner.failure:
                return inner
            texts += [] if block.get("phase") == "commentary" else [inner.text]
        elif kind in _CALL_BLOCKS:
            calls.append(_call(_field(block, "function") or block))
        elif call := _field(block, "functionCall", "function_call", "toolUse"):
            calls.append(_call(call))
        elif isinstance(block, str):
            texts.append(block)
        elif kind in _TEXT_BLOCKS and isinstance(text, str) and not block.get("thought"):
            texts.append(text)
    return Reply("".join(texts), tuple(calls))


def _call(call: Any) -> Call:
    return Call(str(_field(call, "name") or ""), _field(call, "arguments", "input", "args") or {})


def _is_a_block(block: Any) -> bool:
    """A span such as {"type": "text", "text": "hello"} looks the same as a block of text."""
    kind = _field(block, "type")
    if kind in _CALL_BLOCKS:
        return any(key in block for key in ("arguments", "input", "args", "function"))
    if kind in _OTHER_BLOCKS:
        return any(key in block for key in ("role", "summary", "thinking", "data", "refusal"))
    return kind in _TEXT_BLOCKS and "text" in block and "start" not in block


def _conversation_in(row: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    requests = [parsed_cell(r) if isinstance(r, str) else r for r in map(row.get, _REQUEST_KEYS)]
    for request in (row, *requests, *(_field(request, "body") for request in requests)):
        for key in _CONVERSATION_KEYS:
            turns = _field(request, key)
            if isinstance(turns, str) and key in ("input", "contents") and request is not row:
                return [{"role": "user", "content": turns}]
            turns = parsed_cell(turns) if isinstance(turns, str) else turns
            if _is_a_list_with(turns, "role", "from", "parts"):
                return [turn for turn in turns if isinstance(turn, Mapping)]
    return []


def _is_a_question(turn: Mapping[str, Any]) -> bool:
    """A tool's result also has the role of the user, but no text. Gemini's role is optional."""
    is_of_the_user = _role(turn) in _OF_THE_USER or ("parts" in turn and not _role(turn))
    return is_of_the_user and bool(_message(turn).text)


def _reply_among(turns: list[Mapping[str, Any]]) -> Reply | None:
    """What a model says once its tool has run is no part of its answer."""
    for turn in turns:
        if _role(turn) in _OF_THE_MODEL:
            return _message(turn)
        if turn.get("type") in _CALL_BLOCKS:
            return _blocks([other for other in turns if other.get("type") in _CALL_BLOCKS])
    return None


def _role(turn: Mapping[str, Any]) -> Any:
    return _field(turn, "role", "from") or ("ai" if turn.get("type") == "ai" else None)


def _field(value: Any, *keys: str) -> Any:
    """Return the first of these fields that is filled."""
    return next(filter(None, map(value.get, keys)), None) if isinstance(value, Mapping) else None


def _is_a_list_with(value: Any, *keys: str) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, Mapping) and any(key in first for key in keys)
