"""Serves one task inside a sandbox, be that bubblewrap or a job of the service.

Standard input brings a line of JSON with the memory limit, and then requests: each a line of JSON, followed by the
Parquet files that it announces. A reply is a line of JSON on file descriptor 3. src/python/protocol.ts describes them.
"""

import io
import json
import os
import resource
import sys
import warnings

import confinement
import scratch

REPLY_DESCRIPTOR = 3


def serve(font: str, folder: str | None = None) -> None:
    """`folder` is the scratch folder, where no mount limits its size."""
    confinement.confine()
    # Only now, so that any thread which a library starts is confined too.
    from session import Session

    requests, replies = os.fdopen(0, "rb", closefd=False), os.fdopen(REPLY_DESCRIPTOR, "wb")
    sys.stdin = io.StringIO()
    warnings.simplefilter("ignore")
    session = Session(font)
    confinement.limit(resource.RLIMIT_AS, json.loads(requests.readline())["memoryMb"] * 2**20)
    for line in requests:
        request = json.loads(line)
        reply = session.run(request, [requests.read(size) for size in request["sizes"]])
        # The service would notice a moment later, and the next block would get the blame.
        if folder and "error" not in reply and scratch.is_overfull([folder], scratch.unnamed_bytes(os.getpid())):
            reply = {"stopped": "scratch"}
        replies.write(json.dumps(reply, ensure_ascii=False).encode(errors="replace") + b"\n")
        replies.flush()


if __name__ == "__main__":
    serve(font=sys.argv[1])
