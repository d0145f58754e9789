"""What to do and to say when a request to the model hub fails."""

import logging
import time
from collections.abc import Callable, Iterator
from itertools import count
from typing import TypeVar

from huggingface_hub import errors
from huggingface_hub.utils import parse_ratelimit_headers  # type: ignore[attr-defined]

from slotgauge._errors import SlotgaugeError

T = TypeVar("T")
_TOO_MANY_REQUESTS = 429
_TRIES = 5
# The hub counts requests in windows of five minutes.
_MOST_SECONDS_TO_WAIT = 330
_LOG_IN = "`hf auth login` or HF_TOKEN"


class Unavailable(SlotgaugeError):
    """The model is not on this machine, and could not be downloaded."""


def from_the_hub(name: str, fetch: Callable[[], T]) -> T:
    """The library itself tries a file again after a 429, but not a listing."""
    waited = 0
    for tries in count(1):
        try:
            return fetch()
        except SlotgaugeError:
            raise
        except Exception as error:  # the network, the hub and the disk share no class of error
            answer = next((c for c in _causes(error) if isinstance(c, errors.HfHubHTTPError)), None)
            is_busy = answer and answer.response.status_code == _TOO_MANY_REQUESTS
            seconds = _seconds_to_wait(answer, tries) if answer and is_busy else 0
            waited += seconds
            if not is_busy or tries == _TRIES or waited > _MOST_SECONDS_TO_WAIT:
                problem = _refusal(answer) if answer else _failure(error)
                raise Unavailable(f"{name} {problem}") from error
        logging.getLogger(__name__).info("note: the model hub is busy. Waiting %d s.", seconds)
        time.sleep(seconds)
    raise AssertionError


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__


def _seconds_to_wait(answer: errors.HfHubHTTPError, tries: int) -> int:
    headers = answer.response.headers
    if (limit := parse_ratelimit_headers(headers)) and limit.remaining == 0:
        return int(limit.reset_in_seconds) + 1
    asked = headers.get("Retry-After", "")
    return int(asked) if asked.isdecimal() else 2**tries


def _refusal(answer: errors.HfHubHTTPError) -> str:
    status = answer.response.status_code
    if isinstance(answer, errors.GatedRepoError):
        return f"is gated. Ask for access on its page at the model hub, then log in with {_LOG_IN}"
    if isinstance(answer, errors.RepositoryNotFoundError):
        return (
            "is no folder, and the model hub has no such model. Check its spelling. If it is "
            f"private, log in with {_LOG_IN}"
        )
    if isinstance(answer, errors.RevisionNotFoundError):
        return "names a revision that the model hub does not have. Check what follows the @"
    said = " ".join((answer.server_message or answer.response.reason_phrase).split()).rstrip(".")
    remedies = {
        401: f"Check its spelling, and the token of {_LOG_IN}",
        403: f"Check its spelling, and what the token of {_LOG_IN} permits",
        404: "Check its spelling",
        _TOO_MANY_REQUESTS: f"Try again later, or raise the limit by logging in with {_LOG_IN}",
    }
    remedy = remedies.get(status, "Try again later")
    return f"could not be downloaded: the model hub answered {status} ({said:.500}). {remedy}"


def _failure(error: Exception) -> str:
    causes = list(_causes(error))
    if any(isinstance(cause, errors.OfflineModeIsEnabled) for cause in causes):
        return "is not cached, and HF_HUB_OFFLINE forbids a download. Unset that"
    said = " ".join(str(causes[-1]).split()).rstrip(".") or type(causes[-1]).__name__
    if isinstance(error, errors.LocalEntryNotFoundError | errors.DryRunError):
        return f"is not cached, and the model hub cannot be reached ({said}). Check the network"
    return f"could not be downloaded ({said})"
