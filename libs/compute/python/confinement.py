"""What a worker gives up for good before it runs any code: resources, and system calls.

The seccomp filter keeps it to one process. So its memory limit is a limit on the whole, and killing it ends all that
it started. A limit on the number of processes would not do: Linux ignores it for root.
"""

import ctypes
import errno
import os
import resource
import struct

import scratch

LIMITS = {resource.RLIMIT_NOFILE: 256, resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: scratch.MAX_BYTES}

MACHINES = ["x86_64", "aarch64"]
# Each number is given for those machines, in that order.
AUDIT_ARCH = (0xC000003E, 0xC00000B7)
CLONE = (56, 220)
REFUSED_CALLS = {
    "fork": (57, None),
    "vfork": (58, None),
    "socket": (41, 198),
    "socketpair": (53, 199),
    "unshare": (272, 97),
    # These hold memory that the limit does not count, and most of it would outlive the process.
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    "mq_open": (240, 180),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    # It makes calls that the filter does not see.
    "io_uring_setup": (425, 425),
}
CLONE3 = 435
CLONE_THREAD = 0x10000
# Marks the same calls under other numbers.
X32 = 0x40000000

# Offsets in the kernel's `seccomp_data`.
CALL, MACHINE, FIRST_ARGUMENT = 0, 4, 16
ALLOW, NOT_PERMITTED, NO_SUCH_CALL = 0x7FFF0000, 0x50000 | errno.EPERM, 0x50000 | errno.ENOSYS
PR_SET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 4, 22, 38
SECCOMP_MODE_FILTER = 2

Instruction = tuple[int, int, int, int]
"""An operation, how many instructions to skip if it is true and if it is false, and a value."""


def confine() -> None:
    for kind, value in LIMITS.items():
        limit(kind, value)
    instructions = system_call_filter(MACHINES.index(os.uname().machine))
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *each) for each in instructions))
    program = ctypes.create_string_buffer(struct.pack("HP", len(instructions), ctypes.addressof(code)))
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(program))


def limit(kind: int, value: int) -> None:
    """Without capabilities, a hard limit cannot be raised again."""
    resource.setrlimit(kind, (value, value))


def prctl(option: int, first: int, second: int = 0) -> None:
    if ctypes.CDLL(None, use_errno=True).prctl(option, *map(ctypes.c_ulong, (first, second, 0, 0))) != 0:
        raise OSError(ctypes.get_errno(), f"prctl({option}): {os.strerror(ctypes.get_errno())}")


def system_call_filter(machine: int) -> list[Instruction]:
    refused = [numbers[machine] for numbers in REFUSED_CALLS.values() if numbers[machine] is not None]
    return [
        load(MACHINE),
        *unless_is(AUDIT_ARCH[machine], NOT_PERMITTED),
        load(CALL),
        *if_has(X32, NOT_PERMITTED),
        *(instruction for call in refused for instruction in if_is(call, NOT_PERMITTED)),
        # A filter cannot read its flags. On this answer the C library falls back to clone.
        *if_is(CLONE3, NO_SUCH_CALL),
        *unless_is(CLONE[machine], ALLOW),
        load(FIRST_ARGUMENT),
        *if_has(CLONE_THREAD, ALLOW),
        answer(NOT_PERMITTED),
    ]


def load(field: int) -> Instruction:
    return (0x20, 0, 0, field)


def answer(verdict: int) -> Instruction:
    return (0x06, 0, 0, verdict)


def if_is(value: int, verdict: int) -> list[Instruction]:
    return [(0x15, 0, 1, value), answer(verdict)]


def unless_is(value: int, verdict: int) -> list[Instruction]:
    return [(0x15, 1, 0, value), answer(verdict)]


def if_has(bit: int, verdict: int) -> list[Instruction]:
    return [(0x45, 0, 1, bit), answer(verdict)]
