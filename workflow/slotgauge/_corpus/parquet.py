"""Parquet files, as the Hugging Face hub serves them."""

import json
from typing import Any

from slotgauge._corpus.limits import MAX_FILE_BYTES
from slotgauge._corpus.source import Source


def is_parquet(source: Source) -> bool:
    return source.data.startswith(b"PAR1") and b"\0" in source.data


def rows(source: Source) -> list[dict[str, Any]]:
    """Return the rows, with class numbers replaced by their names in the file's metadata."""
    import pyarrow.parquet  # slow to import, and most files are text

    try:
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(source.data))
        table: list[dict[str, Any]] = []
        size = 0
        for batch in file.iter_batches(batch_size=1000):
            if (size := size + batch.nbytes) > MAX_FILE_BYTES:
                limit = f"{MAX_FILE_BYTES // 2**20} MiB"
                raise source.error(
                    None, f"unpacked, it is over the limit of {limit}. Use a sample."
                )
            table += batch.to_pylist()
        metadata = json.loads((file.schema_arrow.metadata or {}).get(b"huggingface", b"{}"))
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        raise source.error(
            None, f"this is not valid Parquet ({error}). Export it again."
        ) from error
    features = {} if source.labels else metadata.get("info", {}).get("features", {})
    for column in features.keys() & set(file.schema_arrow.names):
        if names := dict(enumerate(_class_names(features[column]))):
            for row in table:
                row[column] = _named(row[column], names)
    return table


def _class_names(feature: Any) -> list[str]:
    if isinstance(feature, list) and feature:
        return _class_names(feature[0])
    if isinstance(feature, dict):
        return feature.get("names") or _class_names(feature.get("feature"))
    return []


def _named(value: Any, names: dict[int, str]) -> Any:
    if isinstance(value, list):
        return [_named(item, names) for item in value]
    return names.get(value, value) if isinstance(value, int) else value
