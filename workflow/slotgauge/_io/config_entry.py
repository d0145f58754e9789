"""How a configuration names a corpus's files. This loads no reader, so a Snakefile can use it."""

READING_KEYS = frozenset({"format", "encoding", "labels", "columns", "keys"})


def as_list(paths: str | list[str] | None) -> list[str]:
    return [paths] if isinstance(paths, str) else paths or []
