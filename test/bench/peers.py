"""peers.py READER PATH: loads the file, and prints its count of rows and sum of cents."""

import json
import sys

reader, path = sys.argv[1:]
if reader == "polars":
    import polars

    table = polars.read_excel(path, engine="calamine")
else:
    import pandas

    if reader == "openpyxl":
        table = pandas.read_excel(path, engine="openpyxl")
    elif path.endswith("formatted.csv"):
        table = pandas.read_csv(path, encoding="gb18030", thousands=",")
    else:
        table = pandas.read_csv(path)

print(json.dumps({"rows": len(table), "cents": round((table["金额"] * 100).round().sum())}))
