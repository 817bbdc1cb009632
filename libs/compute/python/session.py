"""Runs one task's blocks, and keeps their variables. Importing this loads all the libraries."""

import ast
import random
import sys
import traceback
import unicodedata
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import scipy

from figures import Figures
from lineage import Lineage
from output import Output, TooMuchOutput
from tables import read_table

Json = dict[str, Any]


class Session:
    def __init__(self, font: str) -> None:
        self.variables: Json = {
            "__name__": "__main__",
            "pd": pd,
            "np": np,
            "scipy": scipy,
            "matplotlib": matplotlib,
            "plt": plt,
        }
        self.lineage = Lineage(self.variables)
        self.figures = Figures(font)
        # Blocks are run again after a crash, and must then draw the same samples.
        random.seed(0)
        np.random.seed(0)

    def run(self, request: Json, files: list[bytes]) -> Json:
        try:
            for table in request["tables"]:
                # Python reads every identifier in this form.
                name = unicodedata.normalize("NFKC", table["name"])
                self.variables[name] = read_table(table, files)
                self.lineage.tables.add(name)
            files.clear()
            output = self.execute(request["code"])
            return {**output.report(self.lineage), **self.figures.take()}
        except MemoryError:
            return {"stopped": "memory"}
        except TooMuchOutput:
            return {"stopped": "output"}
        except BaseException as error:
            return {"error": describe(error, request["code"], self.lineage.latest_file)}

    def execute(self, code: str) -> Output:
        file = self.lineage.next_file()
        block = ast.parse(code, file)
        self.lineage.add(block)

        output = sys.stdout = Output()
        self.variables.update(print=output.print, display=output.print)
        *start, last = block.body or [ast.Pass()]
        if not isinstance(last, ast.Expr):
            exec(compile(block, file, "exec"), self.variables)
            return output
        exec(compile(ast.Module(start, []), file, "exec"), self.variables)
        value = eval(compile(ast.Expression(last.value), file, "eval"), self.variables)
        if value is not None and not self.figures.is_drawing(value):
            output.show(value, (file, last.lineno))
        return output


def describe(error: BaseException, code: str, file: str) -> str:
    """The error and the block's own line. The frames of libraries would only fill the model's window."""
    cause = "".join(traceback.format_exception_only(type(error), error)).strip()[:2000]
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    if not lines:
        return cause
    source = code.split("\n")[lines[-1] - 1].strip()[:300]
    return f"{cause}\nline {lines[-1]}: {source}"
