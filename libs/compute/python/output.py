"""Collects what a block prints, and the line of code that printed it."""

import builtins
import io
import sys
from typing import Any

import numpy as np
import pandas as pd

from lineage import Lineage, Site
from tables import write_table

MAX_TABLES = 10
MAX_TABLES_LENGTH = 10_000_000
KEPT_TEXT_LENGTH = 20_000
MAX_TEXT_LENGTH = 2_000_000


class TooMuchOutput(BaseException):
    """Not an Exception, so that the block's own `except Exception` lets it pass."""


class TableText(str):
    """What `to_string` and `to_markdown` return: text that is still a table when it is printed."""

    table: pd.DataFrame | pd.Series


def as_text(table: pd.DataFrame | pd.Series, *args: Any, **options: Any) -> str:
    text = TO_STRING[table.ndim](table, *args, **options)
    if args or options.keys() - {"index"}:
        return text
    text = TableText(text)
    text.table = table if options.get("index", True) else table.reset_index(drop=True)
    return text


TO_STRING = {1: pd.Series.to_string, 2: pd.DataFrame.to_string}
for kind in (pd.Series, pd.DataFrame):
    kind.to_string = kind.to_markdown = as_text
# A number in a list or a dict is printed as 1.5, not as np.float64(1.5).
np.set_printoptions(legacy="1.25", suppress=True)


class Output(io.TextIOBase):
    def __init__(self) -> None:
        self.pieces: list[tuple[dict[str, Any], Site | None]] = []
        self.tables = 0
        self.tables_length = 0
        self.text_length = 0

    def write(self, text: str, site: Site | None = None) -> int:
        room = KEPT_TEXT_LENGTH - self.text_length
        self.text_length += len(text)
        if self.text_length > MAX_TEXT_LENGTH:
            raise TooMuchOutput
        if text and room > 0:
            self.pieces.append(({"text": text[:room]}, site or calling_site()))
        return len(text)

    def print(self, *values: Any, file: Any = None, **options: Any) -> None:
        if file not in (None, self, sys.stderr):
            builtins.print(*values, file=file, **options)
        elif any(table_in(value) is not None for value in values):
            for value in values:
                self.show(value, calling_site())
        else:
            builtins.print(*values, file=self, **options)

    def show(self, value: Any, site: Site | None) -> None:
        table = table_in(value)
        if table is None or self.tables == MAX_TABLES:
            self.write(f"{value}\n", site)
            return
        written, length = write_table(table, MAX_TABLES_LENGTH - self.tables_length)
        self.tables += 1
        self.tables_length += length
        self.pieces.append(({"table": written}, site))

    def report(self, lineage: Lineage) -> dict[str, Any]:
        sites = list({site: None for _, site in self.pieces})
        return {
            "printed": [{**piece, "source": sites.index(site)} for piece, site in self.pieces],
            "sources": [lineage.source_at(site) for site in sites],
            "textIsCut": self.text_length > KEPT_TEXT_LENGTH,
        }


def table_in(value: Any) -> pd.DataFrame | pd.Series | None:
    if isinstance(value, TableText):
        return value.table
    return value if isinstance(value, (pd.DataFrame, pd.Series)) else None


def calling_site() -> Site | None:
    frame = sys._getframe()
    while frame and not frame.f_code.co_filename.startswith("<block"):
        frame = frame.f_back
    return frame and (frame.f_code.co_filename, frame.f_lineno)
