"""Stored tables as DataFrames, and DataFrames as plain rows."""

import datetime
import json
import math
import numbers
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

Cell = str | int | float | bool | None

MAX_ROWS = 100_000
MAX_CELLS = 500_000
MAX_COLUMNS = 500
MAX_CELL_LENGTH = 2000


def read_table(table: dict[str, Any], files: list[bytes]) -> pd.DataFrame:
    parts = [read_part(files[part["file"]], table["columns"], part["cells"]) for part in table["parts"]]
    return pd.concat(parts, ignore_index=True).reindex(columns=table["columns"])


def read_part(file: bytes, names: list[str], cells: list[dict[str, Any]]) -> pd.DataFrame:
    # Each thread would take its stack out of the memory limit.
    stored = pq.ParquetFile(pa.BufferReader(file), pre_buffer=False).read(use_threads=False)
    columns: dict[str, Any] = {}
    for name, cell in zip(names, cells):
        if "column" in cell:
            columns[name] = for_pandas(stored[cell["column"]]).to_pandas()
        elif "date" in cell:
            columns[name] = pd.Timestamp(cell["date"])
        elif cell["text"] is not None:
            columns[name] = cell["text"]
    return pd.DataFrame(columns, index=pd.RangeIndex(stored.num_rows))


def for_pandas(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_decimal(column.type):
        # By way of text, which gives the nearest float. The direct cast can miss it, and `== 0.35` would fail.
        return column.cast(pa.string()).cast(pa.float64())
    if pa.types.is_date(column.type):
        return column.cast(pa.timestamp("us"))
    return column


def write_table(value: pd.DataFrame | pd.Series, room: int) -> tuple[dict[str, Any], int]:
    """As many rows as fit in `room` characters, with the index as the first columns, and the room they took."""
    frame = value.to_frame("value" if value.name is None else value.name) if value.ndim == 1 else value
    index = frame.index
    is_numbered = index.names == [None] and pd.api.types.is_integer_dtype(index)
    # 0 to n - 1, in any order, says nothing. Other numbers may be years or the rows that a filter kept.
    if not (is_numbered and np.array_equal(np.sort(index), np.arange(len(index)))):
        frame = frame.reset_index(allow_duplicates=True)
    else:
        is_numbered = False

    shown = frame.iloc[:, :MAX_COLUMNS]
    shown = shown.iloc[: min(MAX_ROWS, MAX_CELLS // max(1, shown.shape[1]))]
    rows, used = [], 0
    for values in shown.itertuples(index=False, name=None):
        if used > room:
            break
        rows.append([to_cell(cell) for cell in values])
        used += len(json.dumps(rows[-1], ensure_ascii=False))
    table = {
        "columns": [header(name) for name in shown.columns],
        "columnCount": frame.shape[1],
        "rows": rows,
        "rowCount": len(frame),
        "startsWithRowNumber": is_numbered,
    }
    return table, used


def header(name: Any) -> str:
    levels = name if isinstance(name, tuple) else (name,)
    return " ".join(str(to_cell(level)) for level in levels).strip()[:200]


def to_cell(value: Any) -> Cell:
    if isinstance(value, str):
        return value if len(value) <= MAX_CELL_LENGTH else value[: MAX_CELL_LENGTH - 1] + "…"
    if value is None or value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, (bool, np.bool_)):
        return bool(value)
    if isinstance(value, (float, np.floating)):
        if math.isnan(value):
            return None
        # The last two digits of a float are noise, as in 0.30000000000000004.
        return float(f"{value:.15g}") if abs(value) < 1e308 else str(value)
    if isinstance(value, numbers.Integral) and not isinstance(value, np.timedelta64):
        return int(value) if abs(value) < 2**53 else str(value)
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return to_cell(format(value, "f") if isinstance(value, Decimal) else str(value))
