"""Writing a Parquet file again with some rows corrected, and with its own schema."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from slotgauge._io.containers.arrow import class_names, with_class_names
from slotgauge._io.editing.changes import Change
from slotgauge._io.editing.in_records import RecordEditor


def rewritten(changes: Sequence[Change], correct: RecordEditor) -> bytes:
    """The changes are all to one file."""
    import pyarrow.parquet

    file = changes[0].file
    stored = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(file.data))
    table = stored.read()
    names, columns = (
        {} if changes[0].read.source.options.labels else class_names(file, table.schema),
        {},
    )
    for change in changes:
        number = change.before[0].line - 1
        [row] = table.slice(number, 1).to_pylist()
        old = {
            key: with_class_names(value, dict(enumerate(names.get(key, ()))))
            for key, value in row.items()
        }
        new = deepcopy(old)
        correct(new, change)
        for key in (key for key in new if new[key] != old.get(key)):
            if key not in row:
                raise change.refusal(f"the file has no column {key!r}.")
            if key not in columns:
                columns[key] = table[key].to_pylist()
            columns[key][number] = _numbered(change, new[key], names.get(key))
    try:
        for key, values in columns.items():
            field = table.schema.field(key)
            table = table.set_column(
                table.column_names.index(key), field, pyarrow.array(values, field.type)
            )
    except pyarrow.ArrowException as error:
        raise changes[0].refusal(
            f"a correction does not fit the file's schema ({error})."
        ) from error
    sink, first_group = pyarrow.BufferOutputStream(), stored.metadata.row_group(0)
    compression = first_group.column(0).compression.replace("UNCOMPRESSED", "NONE")
    pyarrow.parquet.write_table(table, sink, first_group.num_rows or None, compression=compression)
    return bytes(sink.getvalue())


def _numbered(change: Change, value: Any, names: list[str] | None) -> Any:
    if names is None:
        return value
    if isinstance(value, list):
        return [_numbered(change, item, names) for item in value]
    if value not in names:
        raise change.refusal(f"the file's ClassLabel has no name {value!r}.")
    return names.index(value)
