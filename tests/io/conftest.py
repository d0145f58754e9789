import csv
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest


@pytest.fixture(params=["csv", "jsonl", "parquet"])
def records(request, file, tmp_path):
    """Write a header and rows in each container."""

    def write(header, *rows):
        listed = [dict(zip(header.split(","), row, strict=True)) for row in rows]
        if request.param == "parquet":
            pq.write_table(pa.Table.from_pylist(listed), tmp_path / "corpus.parquet")
            return tmp_path / "corpus.parquet"
        csv.writer(text := io.StringIO()).writerows([header.split(","), *rows])
        return file(
            text.getvalue() if request.param == "csv" else "\n".join(map(json.dumps, listed))
        )

    return write
