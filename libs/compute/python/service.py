"""Atrium's Python sandbox as a service on a unix socket, for a container with no network, secrets or uploads."""

import argparse
import contextlib
import importlib
import os
import re
import signal
import socket
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

# `python -I` leaves a script's own folder out.
sys.path.insert(0, str(Path(__file__).resolve().parent))
sys.dont_write_bytecode = True

import confinement
import installation
from supervisor import MAX_CONNECTIONS, QUESTION, USERS, Supervisor

# Each with its bit in the kernel's mask.
CAPABILITIES = {"CHOWN": 0, "DAC_OVERRIDE": 1, "FOWNER": 3, "KILL": 5, "SETGID": 6, "SETUID": 7}
CHECK_SECONDS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("socket", type=Path, help="the socket's path, which Atrium is given as SANDBOX_SOCKET")
    parser.add_argument("--jobs", type=int, default=32, help="how many may run at once (default: %(default)s)")
    parser.add_argument("--check", action="store_true", help="only ask whether a service answers there")
    arguments = parser.parse_args()
    if not 1 <= arguments.jobs <= len(USERS):
        parser.error(f"--jobs must be from 1 to {len(USERS)}")

    try:
        if arguments.check:
            check(arguments.socket)
        else:
            serve(arguments.socket, arguments.jobs)
    except OSError as error:
        outcome = "does not answer" if arguments.check else "failed"
        sys.exit(f"The sandbox service on {arguments.socket} {outcome}: {error}")


def check(path: Path) -> None:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(CHECK_SECONDS)
        connection.connect(str(path))
        connection.sendall(QUESTION)
        if not connection.recv(100):
            raise ConnectionError("it closed the connection")


def serve(path: Path, max_jobs: int) -> None:
    adopt_worker_environment()
    on_stop(sys.exit)
    require_means_to_confine()
    # It listens first, so that an Atrium which starts at the same moment waits for the libraries too.
    with listening(path) as listener:
        supervisor = Supervisor(listener, max_jobs, load_libraries())
        on_stop(supervisor.stop)
        print(f"The sandbox service is listening on {path}, for {max_jobs} jobs at once.", flush=True)
        supervisor.run()


def adopt_worker_environment() -> None:
    """Starts again, since a fork has its parent's hash seed, and in its memory all the variables that it was given."""
    command = [sys.executable, "-s", "-B", *sys.argv]
    if sys.orig_argv != command:
        os.execve(sys.executable, command, installation.ENVIRONMENT)


def on_stop(action: Callable[[], None]) -> None:
    for stopping in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stopping, lambda *_: action())


def require_means_to_confine() -> None:
    if sys.platform != "linux" or os.uname().machine not in confinement.MACHINES:
        sys.exit("The sandbox service needs Linux on x64 or arm64.")
    # Any other user would pass its capabilities on to the jobs.
    if os.getuid() != 0:
        sys.exit("The sandbox service has to start as root, to give each job a user of its own.")
    held = int(re.findall(r"CapEff:\s+(\w+)", Path("/proc/self/status").read_text())[0], 16)
    if lacking := [name for name, bit in CAPABILITIES.items() if not held >> bit & 1]:
        sys.exit(f"The sandbox service lacks these capabilities: {', '.join(lacking)}.")


def load_libraries() -> str:
    """Once, so that no job waits for them. Returns the Chinese font."""
    font = installation.find_font()
    missing = installation.missing_packages() + ([] if font else ["Noto Sans CJK"])
    if missing or not font:
        sys.exit(f"Not installed: {', '.join(missing)}. Run scripts/setup-python.sh.")
    # matplotlib writes a list of fonts there.
    with tempfile.TemporaryDirectory() as os.environ["HOME"]:
        importlib.import_module("session")
    return font


@contextlib.contextmanager
def listening(path: Path) -> Iterator[socket.socket]:
    """The socket is open to the owner and the group of its folder alone."""
    if path.is_socket():
        with contextlib.suppress(ConnectionRefusedError):
            check(path)
            sys.exit(f"Another sandbox service is listening on {path}.")
        path.unlink()
    folder = path.parent.stat()
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(path))
        try:
            os.chown(path, folder.st_uid, folder.st_gid)
            path.chmod(0o660)
            listener.listen(MAX_CONNECTIONS)
            yield listener
        finally:
            path.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
