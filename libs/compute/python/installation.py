"""What this Python has for a worker. Run as a script, it describes that to src/python/find-bubblewrap.ts."""

from __future__ import annotations

import importlib.util
import json
import os
import re
import sys
from pathlib import Path

PACKAGES = ["pandas", "numpy", "scipy", "matplotlib", "pyarrow"]
FONT_FOLDERS = [f"{sys.prefix}/fonts", "/usr/share/fonts", "/usr/local/share/fonts"]
CJK_FONTS = [r"(NotoSans(CJK(sc)?|SC)|SourceHanSans(SC|CN)?)(-Regular|-VF)?\.\w+", r"wqy-.+\.tt[cf]"]

# All of a worker's environment.
ENVIRONMENT = {
    "HOME": "/tmp",
    "LANG": "C.UTF-8",
    "MPLBACKEND": "agg",
    # Sets keep their order when a block is run again.
    "PYTHONHASHSEED": "0",
    # The memory limit counts address space, of which each thread and each allocator would reserve plenty.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "MALLOC_ARENA_MAX": "1",
    # With no /proc, the loader cannot find the libraries that lie beside the interpreter by itself.
    "LD_LIBRARY_PATH": f"{sys.base_prefix}/lib",
}


def missing_packages() -> list[str]:
    return [name for name in PACKAGES if not importlib.util.find_spec(name)]


def find_font() -> str | None:
    files = [file for folder in FONT_FOLDERS for file in sorted(Path(folder).rglob("*"))]
    return next((str(file) for name in CJK_FONTS for file in files if re.fullmatch(name, file.name)), None)


if __name__ == "__main__":
    description = {
        "executable": sys.executable,
        "binary": os.path.realpath(sys.executable),
        "prefix": sys.prefix,
        "basePrefix": sys.base_prefix,
        "path": sys.path,
        "missing": missing_packages(),
        "font": find_font(),
        "environment": ENVIRONMENT,
    }
    print(json.dumps(description))
