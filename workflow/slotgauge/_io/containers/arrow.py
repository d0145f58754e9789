"""Parquet and Arrow files, as the Hugging Face hub serves them and `save_to_disk` writes them."""

from typing import Any

from slotgauge._io.containers.class_labels import Names, class_names, mapped, name_of
from slotgauge._io.containers.file import File
from slotgauge._io.limits import FILE_LIMIT, MAX_FILE_BYTES, MAX_PIECES, MAX_UTTERANCES

# A word may have several columns, such as its tag and its part of speech.
_MOST_VALUES = 4 * MAX_PIECES


def is_parquet(file: File) -> bool:
    return file.data.startswith(b"PAR1") and b"\0" in file.data


def is_arrow_data(file: File) -> bool:
    return is_parquet(file) or file.data.startswith((b"\xff\xff\xff\xff", b"ARROW1\0"))


def rows(file: File, with_names: bool) -> list[dict[str, Any]]:
    """Class numbers are replaced by their names. Tags are so only `with_names`."""
    import pyarrow  # slow to import, and most files are text

    try:
        table = _parquet_table(file) if is_parquet(file) else _arrow_table(file)
        table.validate(full=True)
        found: list[dict[str, Any]] = table.to_pylist()
        names = names_to_use(file, table.schema, with_names)
    except (pyarrow.ArrowException, OSError, ValueError, AttributeError, OverflowError) as error:
        problem = f"this is not valid Parquet or Arrow ({error}). Export it again."
        raise file.error(None, problem) from error
    for column, its_names in names.items():
        for number, row in enumerate(found, start=1):
            try:
                row[column] = mapped(row[column], its_names, name_of)
            except IndexError as error:
                raise file.error(
                    number, f"in {column!r}, {error}. Correct the features."
                ) from error
    return found


def names_to_use(file: File, schema: Any, with_tags: bool) -> dict[str, Names]:
    """Return each column's class names. Without `with_tags`, lists of classes stay numbers."""
    import pyarrow

    names = class_names(file, schema)
    return {
        field.name: names[field.name]
        for field in schema
        if field.name in names
        and (
            with_tags
            or isinstance(names[field.name], dict)
            or not pyarrow.types.is_nested(field.type)
        )
    }


def _parquet_table(file: File) -> Any:
    import pyarrow.parquet

    stored = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(file.data))
    _require_within_limits(file, stored)
    parts = [
        stored.read_row_group(number, use_threads=False) for number in range(stored.num_row_groups)
    ]
    return pyarrow.concat_tables(parts) if parts else stored.schema_arrow.empty_table()


def _arrow_table(file: File) -> Any:
    import pyarrow.ipc

    # The file format is the stream format after a header of eight bytes.
    stream = pyarrow.ipc.open_stream(file.data.removeprefix(b"ARROW1\0\0"))
    batches, size, count = [], 0, 0
    for batch in stream:
        batch.validate(full=True)
        size += max(batch.nbytes // 2, sum(map(_bytes_of_text, batch.columns)))
        count += batch.num_rows
        _require_size(file, size)
        file.require_at_most(MAX_UTTERANCES, count, "rows")
        batches.append(batch)
    return pyarrow.Table.from_batches(batches, stream.schema)


def _require_within_limits(file: File, stored: Any) -> None:
    """Measure the rows without building them: one long value, stored once, may fill them all."""
    import pyarrow.parquet

    metadata = stored.metadata
    file.require_at_most(MAX_UTTERANCES, metadata.num_rows, "rows")
    row_groups = [metadata.row_group(number) for number in range(metadata.num_row_groups)]
    _require_size(file, sum(row_group.total_byte_size for row_group in row_groups))
    # Asking for a damaged column's metadata aborts the process. A scan raises an error instead.
    stored.scan_contents(batch_size=64)
    chunks = [
        (row_group.column(column), metadata.schema.column(column))
        for row_group in row_groups
        for column in range(metadata.num_columns)
    ]
    file.require_at_most(_MOST_VALUES, sum(chunk.num_values for chunk, _ in chunks), "values")
    _require_size(file, sum(chunk.num_values * column.length for chunk, column in chunks))

    # Arrow keeps a repeated text as one entry of a dictionary, unless it is stored by prefixes.
    paths = {column.path for _, column in chunks if column.physical_type == "BYTE_ARRAY"}
    by_prefix = {column.path for chunk, column in chunks if "DELTA_BYTE_ARRAY" in chunk.encodings}
    reader = pyarrow.BufferReader(file.data)
    packed = pyarrow.parquet.ParquetFile(reader, read_dictionary=sorted(paths - by_prefix))
    size = 0
    for number in range(len(row_groups)):
        for batch in packed.iter_batches(16 if by_prefix else 4096, [number], use_threads=False):
            size += sum(map(_bytes_of_text, batch.columns))
            _require_size(file, size)


def _bytes_of_text(array: Any) -> int:
    import pyarrow.compute

    if pyarrow.types.is_struct(array.type):
        return sum(map(_bytes_of_text, array.flatten()))
    if pyarrow.types.is_map(array.type):
        return _bytes_of_text(array.values)
    if pyarrow.types.is_nested(array.type):
        return _bytes_of_text(array.flatten())
    is_dictionary = pyarrow.types.is_dictionary(array.type)
    values = array.dictionary if is_dictionary else array
    if not any(kind in str(values.type) for kind in ("string", "binary")):
        return 0
    lengths = pyarrow.compute.binary_length(values.cast(pyarrow.large_binary()))
    return (
        pyarrow.compute.sum(lengths.take(array.indices) if is_dictionary else lengths).as_py() or 0
    )


def _require_size(file: File, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise file.error(None, f"unpacked, it is over the limit of {FILE_LIMIT}. Use a sample.")
