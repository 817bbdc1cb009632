"""Gives each connection a job, and ends the job with its connection.

A connection that begins with a question mark is told the protocol's version, and takes no job. Any other is handed to
a worker unread. So no task's data is ever in this process, of which every later job is a copy.
"""

import contextlib
import json
import select
import socket
import time

import scratch
from job import Job

# src/python/service.ts has the same number. Raise both when an older Atrium could not use this worker.
PROTOCOL = 1
QUESTION = b"?"
# No distribution gives these out, and they lie within the 65,536 that a rootless container has.
USERS = range(60600, 61112)
MAX_CONNECTIONS = 1000
INSPECTION_SECONDS = 0.2


class Supervisor:
    def __init__(self, listener: socket.socket, max_jobs: int, font: str) -> None:
        self.listener = listener
        self.font = font
        self.free_users = list(USERS[:max_jobs])
        self.idle: list[socket.socket] = []
        self.waiting: list[socket.socket] = []
        self.jobs: dict[socket.socket, Job] = {}
        self.next_inspection = 0.0
        self.is_stopping = False

    def run(self) -> None:
        """Until `stop`. If a job cannot be cleaned up, this raises rather than use its uid again."""
        # A service that was killed had no time for this.
        scratch.remove(scratch.written_by(USERS))
        try:
            while not self.is_stopping:
                for source in self.wait_for_events():
                    self.attend(source)
                self.inspect_jobs()
                self.start_jobs()
        finally:
            for connection in [*self.idle, *self.waiting, *self.jobs]:
                self.close(connection)

    def stop(self) -> None:
        self.is_stopping = True

    def wait_for_events(self) -> list[socket.socket]:
        watched = dict.fromkeys(self.idle, select.POLLIN) | dict.fromkeys([*self.waiting, *self.jobs], select.POLLRDHUP)
        if len(watched) < MAX_CONNECTIONS:
            watched[self.listener] = select.POLLIN
        poll = select.poll()
        for source, events in watched.items():
            poll.register(source, events)
        ready = dict(poll.poll(INSPECTION_SECONDS * 1000))
        return [source for source in watched if source.fileno() in ready]

    def attend(self, source: socket.socket) -> None:
        if source is self.listener:
            self.idle.append(self.listener.accept()[0])
        elif source not in self.idle or not (first_byte := peek(source)):
            self.close(source)
        elif first_byte == QUESTION:
            source.recv(1)
            tell(source, {"protocol": PROTOCOL})
        else:
            self.idle.remove(source)
            self.waiting.append(source)

    def inspect_jobs(self) -> None:
        if time.monotonic() < self.next_inspection:
            return
        for connection, job in list(self.jobs.items()):
            if reason := job.why_stopped():
                print(f"The job of user {job.user} was stopped: {reason}.", flush=True)
                # Without this, Atrium would take it that the whole service has gone.
                tell(connection, {"stopped": reason})
                self.close(connection)
        self.next_inspection = time.monotonic() + INSPECTION_SECONDS

    def start_jobs(self) -> None:
        while self.waiting and self.free_users:
            try:
                job = Job(self.waiting[0], self.free_users[0], self.font)
            except OSError as error:
                # Memory, processes or /tmp have run out, which passes when another job ends.
                print(f"A job has to wait: {error}", flush=True)
                return
            self.jobs[self.waiting.pop(0)] = job
            self.free_users.remove(job.user)

    def close(self, connection: socket.socket) -> None:
        if job := self.jobs.pop(connection, None):
            job.end()
            self.free_users.append(job.user)
        else:
            (self.idle if connection in self.idle else self.waiting).remove(connection)
        connection.close()


def peek(connection: socket.socket) -> bytes:
    """Empty when the other end has gone."""
    with contextlib.suppress(ConnectionError):
        return connection.recv(1, socket.MSG_PEEK)
    return b""


def tell(connection: socket.socket, message: dict[str, object]) -> None:
    """Never waits: one client that does not read must not hold up the others."""
    with contextlib.suppress(OSError):
        connection.send(json.dumps(message).encode() + b"\n", socket.MSG_DONTWAIT)
