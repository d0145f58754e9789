"""Writing a Parquet file again with some rows corrected or added, and with its own schema."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from slotgauge._io.containers.arrow import names_to_use
from slotgauge._io.containers.class_labels import mapped, name_of
from slotgauge._io.containers.file import File
from slotgauge._io.editing.changes import OTHER_WAY, Change
from slotgauge._io.editing.in_records import Fields, RecordEditor


def rewritten(changes: Sequence[Change], correct: RecordEditor) -> bytes:
    """The changes are all to one file."""
    import pyarrow

    file = changes[0].file
    stored = _opened(file)
    table = stored.read()
    names = names_to_use(file, table.schema, not changes[0].read.source.options.labels)
    columns = {}
    for change in changes:
        number = change.before[0].line - 1
        [row] = table.slice(number, 1).to_pylist()
        old = {key: mapped(value, names.get(key), name_of) for key, value in row.items()}
        new = deepcopy(old)
        correct(new, change)
        for key in (key for key in new if new[key] != old.get(key)):
            if key not in row:
                raise change.refusal(f"the file has no column {key!r}.")
            if key not in columns:
                columns[key] = table[key].to_pylist()
            columns[key][number] = mapped(new[key], names.get(key), partial(_number_of, change))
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
    return _as_bytes(table, like=stored)


def row_at(file: File, line: int) -> Fields:
    return dict(_opened(file).read().slice(line - 1, 1).to_pylist()[0])


def with_rows(file: File, rows: Sequence[Fields]) -> bytes:
    import pyarrow

    stored = _opened(file)
    try:
        new = pyarrow.Table.from_pylist(rows, stored.schema_arrow)
        return _as_bytes(pyarrow.concat_tables([stored.read(), new]), like=stored)
    except pyarrow.ArrowException as error:
        problem = f"a new utterance does not fit the file's schema ({error})."
        raise file.error(None, f"{problem} {OTHER_WAY}") from error


def _opened(file: File) -> Any:
    import pyarrow.parquet

    return pyarrow.parquet.ParquetFile(pyarrow.BufferReader(file.data))


def _as_bytes(table: Any, like: Any) -> bytes:
    import pyarrow.parquet

    sink, first_group = pyarrow.BufferOutputStream(), like.metadata.row_group(0)
    compression = first_group.column(0).compression.replace("UNCOMPRESSED", "NONE")
    pyarrow.parquet.write_table(table, sink, first_group.num_rows or None, compression=compression)
    return bytes(sink.getvalue())


def _number_of(change: Change, name: Any, names: list[str]) -> Any:
    """An editor may keep a number, such as the -100 of a word piece, or take a name for one."""
    if isinstance(name, int) and name < 0:
        return name
    if str(name) not in names:
        raise change.refusal(f"the file's ClassLabel has no name {name!r}.")
    return names.index(str(name))
