"""The files of a job. They are known by their group, which is the job's own and which it cannot change."""

import contextlib
import os
import stat
import subprocess
import tempfile
from collections.abc import Container

MAX_BYTES = 64 * 2**20
# An empty file takes the kernel's memory too.
LEAST_BYTES_OF_A_FILE = 4096
# Where a container may let anyone write.
SHARED_PLACES = ["/tmp", "/var/tmp", "/run/lock", "/dev/shm", "/dev/mqueue"]


def make_folder(group: int) -> str:
    """It stays root's, so that the job cannot open it to others."""
    folder = tempfile.mkdtemp(prefix="job-", dir="/tmp")
    os.chown(folder, 0, group)
    os.chmod(folder, 0o770)
    return folder


def written_by(groups: Container[int]) -> list[str]:
    """Their folders, and whatever they have put beside them or in another shared place."""
    paths = []
    for place in filter(os.path.isdir, SHARED_PLACES):
        for entry in os.scandir(place):
            with contextlib.suppress(FileNotFoundError):
                if entry.stat(follow_symlinks=False).st_gid in groups:
                    paths.append(entry.path)
    return paths


def unnamed_bytes(pid: int) -> int:
    """The size of the files that a process holds open and no folder lists, as with `tempfile.TemporaryFile`."""
    sizes: dict[tuple[int, int], int] = {}
    # A process that is starting or ending does not show them.
    with contextlib.suppress(OSError):
        for descriptor in os.listdir(f"/proc/{pid}/fd"):
            with contextlib.suppress(FileNotFoundError):
                status = os.stat(f"/proc/{pid}/fd/{descriptor}")
                if status.st_nlink == 0:
                    sizes[status.st_dev, status.st_ino] = status.st_blocks * 512
    return sum(sizes.values())


def is_overfull(paths: list[str], unnamed: int) -> bool:
    waiting, used = list(paths), unnamed
    while waiting and used <= MAX_BYTES:
        path = waiting.pop()
        try:
            status = os.lstat(path)
            if stat.S_ISDIR(status.st_mode):
                waiting += [entry.path for entry in os.scandir(path)]
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            # What cannot be measured, such as a path that is too long, could be of any size.
            return True
        used += max(status.st_blocks * 512, LEAST_BYTES_OF_A_FILE)
    return used > MAX_BYTES


def remove(paths: list[str]) -> None:
    # shutil.rmtree gives up on folders that are nested deeply enough.
    for path in paths:
        subprocess.run(["/bin/rm", "-rf", "--", path], check=True)
