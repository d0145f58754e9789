"""Taking away the instruction that a file's prompts put around each text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from os.path import commonprefix

_LABEL_OF_A_TEXT = re.compile(
    r"(?:^|(?<=[\n.?!] )|(?<=\n))[#* ]*(?:input |user )?"
    r"(?:text|sentence|input|utterance|passage|paragraph|query)\**:\**\s+",
    re.IGNORECASE,
)
# An instruction ends a line, a label, a tag or a whole sentence, or opens a quotation.
_END_OF_AN_INSTRUCTION = re.compile(
    r"""(?:\n|:\s|：|<[\w-]+>|(?:\s\S+){3}[.?!]\s|。|(?:\s\S+){2}\s["“«「])\s*(?:["“«「`]+\s*)?"""
)
_START_OF_AN_INSTRUCTION = re.compile(r"""["”»」`]*\s*\n|["”»」`]+|\s*</[\w-]+>|\s+\w+:\s*$""")
_END_OF_A_HEADING = re.compile(r"\s\S+\s\S+(?:\n|:\s)\s*")
_OPENING_QUOTES = tuple('"“«「`')


def without_instructions(prompts: Sequence[str]) -> list[str]:
    """Words that the texts themselves share, as in `play ...`, end at no such place, and stay."""
    texts = [prompt.strip() for prompt in prompts]
    if all(map(_LABEL_OF_A_TEXT.search, texts)):
        texts = _after_labels(texts)
    else:
        texts = _without_headings(_without_opening(texts))
    return [text.strip() or prompt for text, prompt in zip(texts, prompts, strict=True)]


def _after_labels(prompts: Sequence[str]) -> list[str]:
    """The last label counts, since worked examples may come before it."""
    texts = [_LABEL_OF_A_TEXT.split(prompt)[-1] for prompt in prompts]
    is_quoted = all(text.startswith(_OPENING_QUOTES) for text in texts)
    return _without_closing([t.lstrip('"“«「`') for t in texts] if is_quoted else texts, is_quoted)


def _without_opening(prompts: Sequence[str]) -> list[str]:
    shared = _shared_start(prompts) if len(set(prompts)) > 1 else ""
    end = max((match.end() for match in _END_OF_AN_INSTRUCTION.finditer(shared)), default=0)
    is_quoted = shared[:end].rstrip().endswith(_OPENING_QUOTES)
    return _without_closing([prompt[end:] for prompt in prompts], is_quoted)


def _without_closing(texts: Sequence[str], is_quoted: bool) -> list[str]:
    if len(set(texts)) < 2:
        return [text.rstrip('"”»」`') if is_quoted else text for text in texts]
    shared = _shared_start([text[::-1] for text in texts])[::-1]
    starts = (
        match.start()
        for match in _START_OF_AN_INSTRUCTION.finditer(shared)
        if is_quoted or match[0].strip('"”»」`')
    )
    length = len(shared) - next(starts, len(shared))
    return [text[: len(text) - length] for text in texts]


def _without_headings(prompts: Sequence[str]) -> list[str]:
    """A file may take turns among a few wordings, each of which then heads several texts."""
    texts_by_heading, texts = defaultdict(set), []
    for prompt in prompts:
        if not (end := _END_OF_A_HEADING.search(prompt)):
            return list(prompts)
        texts.append(prompt[end.end() :])
        texts_by_heading[prompt[: end.end()]].add(texts[-1])
    return texts if 2 * len(texts_by_heading) <= len(set(texts)) else list(prompts)


def _shared_start(texts: Sequence[str]) -> str:
    return commonprefix(list(texts))  # noqa: RUF071 (these are no paths)
