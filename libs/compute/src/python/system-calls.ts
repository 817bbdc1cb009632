/**
 * A seccomp filter that keeps the sandbox to one process, whose memory limit is then a limit on the whole.
 * A limit on the number of processes would not do: Linux ignores it for root.
 */

const MACHINES = {
  x64: {
    audit: 0xc000003e,
    clone: 56,
    refused: { fork: 57, vfork: 58, socket: 41, shmget: 29, semget: 64, msgget: 68, memfd_create: 319 },
  },
  arm64: {
    audit: 0xc00000b7,
    clone: 220,
    refused: { socket: 198, shmget: 194, semget: 190, msgget: 186, memfd_create: 279 },
  },
};
const REFUSED_EVERYWHERE = { io_uring_setup: 425, memfd_secret: 447 };
const CLONE3 = 435;
const CLONE_THREAD = 0x10000;
/** Marks the same calls under other numbers. */
const X32 = 0x40000000;

/** Offsets in the kernel's `seccomp_data`. */
const FIELD = { call: 0, machine: 4, firstArgument: 16 };
const VERDICT = { allow: 0x7fff0000, notPermitted: 0x50001, noSuchCall: 0x50026 };

type Instruction = [operation: number, skipIfTrue: number, skipIfFalse: number, value: number];

const load = (field: number): Instruction => [0x20, 0, 0, field];
const answer = (verdict: number): Instruction => [0x06, 0, 0, verdict];
const ifIs = (value: number, verdict: number): Instruction[] => [[0x15, 0, 1, value], answer(verdict)];
const unlessIs = (value: number, verdict: number): Instruction[] => [[0x15, 1, 0, value], answer(verdict)];
const ifHas = (bit: number, verdict: number): Instruction[] => [[0x45, 0, 1, bit], answer(verdict)];

export function systemCallFilter(): Buffer {
  const { audit, clone, refused } = MACHINES[process.arch as keyof typeof MACHINES];
  const program = [
    load(FIELD.machine),
    ...unlessIs(audit, VERDICT.notPermitted),
    load(FIELD.call),
    ...ifHas(X32, VERDICT.notPermitted),
    ...Object.values({ ...refused, ...REFUSED_EVERYWHERE }).flatMap((call) =>
      ifIs(call, VERDICT.notPermitted),
    ),
    // A filter cannot read its flags. On this answer the C library falls back to clone.
    ...ifIs(CLONE3, VERDICT.noSuchCall),
    ...unlessIs(clone, VERDICT.allow),
    load(FIELD.firstArgument),
    ...ifHas(CLONE_THREAD, VERDICT.allow),
    answer(VERDICT.notPermitted),
  ];
  return Buffer.concat(program.map(encode));
}

function encode([operation, skipIfTrue, skipIfFalse, value]: Instruction): Buffer {
  const bytes = Buffer.from([operation, 0, skipIfTrue, skipIfFalse, 0, 0, 0, 0]);
  bytes.writeUInt32LE(value, 4);
  return bytes;
}
