"""One connection's worker: a fork of the service, under a user of its own."""

import contextlib
import os
import resource
import signal
import socket
import tempfile
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

import confinement
import scratch
import worker

MAX_THREADS = 64


class Job:
    def __init__(self, connection: socket.socket, user: int, font: str) -> None:
        """`user` is its uid and its gid. Nothing else may have them."""
        self.user = user
        folder = scratch.make_folder(user)
        try:
            self.pid = os.fork()
        except OSError:
            scratch.remove([folder])
            raise
        if self.pid == 0:
            work(connection, user, folder, font)

    def why_stopped(self) -> str | None:
        """A reason that the protocol knows, once the job cannot go on."""
        # The process is left for `end` to collect, so that its id cannot pass to another before that.
        if os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            return "crashed"
        with acting_as(self.user):
            unnamed = scratch.unnamed_bytes(self.pid)
        return "scratch" if scratch.is_overfull(scratch.written_by([self.user]), unnamed) else None

    def end(self) -> None:
        """Leaves nothing of it, or raises."""
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        scratch.remove(scratch.written_by([self.user]))


@contextlib.contextmanager
def acting_as(user: int) -> Iterator[None]:
    """Root would need CAP_SYS_PTRACE to see another user's open files, and many clusters refuse that."""
    os.setegid(user)
    os.seteuid(user)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(os.getgid())


def work(connection: socket.socket, user: int, folder: str, font: str) -> NoReturn:
    try:
        become(user)
        move_into(folder)
        keep_only(connection)
        worker.serve(font, folder)
    except BaseException:
        traceback.print_exc()
    finally:
        # Never back into the supervisor's code.
        os._exit(1)


def become(user: int) -> None:
    for stopping in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stopping, signal.SIG_DFL)
    # Within one session, any user may send SIGCONT to any other.
    os.setsid()
    # When the container's memory runs out, the kernel is to kill a job and not the supervisor.
    Path("/proc/self/oom_score_adj").write_text("1000")
    os.setgroups([])
    os.setresgid(user, user, user)
    # This drops all capabilities too.
    os.setresuid(user, user, user)
    # It also closes /proc/self/fd to the new user, as whom the supervisor looks there.
    confinement.prctl(confinement.PR_SET_DUMPABLE, 1)
    confinement.prctl(confinement.PR_SET_PDEATHSIG, signal.SIGKILL)
    confinement.limit(resource.RLIMIT_NPROC, MAX_THREADS)


def move_into(folder: str) -> None:
    os.umask(0o077)
    os.chdir(folder)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = folder


def keep_only(connection: socket.socket) -> None:
    """Closes the listener and the connections of others. The service's log goes too: a block may print its data."""
    os.dup2(connection.fileno(), 0)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    os.dup2(0, worker.REPLY_DESCRIPTOR)
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        if descriptor > worker.REPLY_DESCRIPTOR:
            os.closerange(descriptor, descriptor + 1)
