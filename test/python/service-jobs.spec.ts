import { readdirSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { until } from '../support/fixtures.js';
import { COMMAND, SandboxService } from '../support/sandbox-service.js';
import { openJob } from './job.js';

const SHARED_PLACES = ['/tmp', '/dev/shm', '/dev/mqueue'];
const TEMPORARY_FILES = `import tempfile
files = [tempfile.TemporaryFile() for _ in range(9)]
for file in files: file.write(bytes(2**23))`;

let service: SandboxService;
const opened: ReturnType<typeof openJob>[] = [];

beforeAll(async () => {
  service = await SandboxService.start({
    command: [...COMMAND, '--jobs', '2'],
    // A careless container: anyone may write in its temporary places, and it was given a secret.
    container: ['--chmod', '1777', '/tmp', '--chmod', '1777', '/dev/shm', '--setenv', 'KEY', 'made-up-key'],
  });
});
afterEach(async () => {
  for (const job of opened.splice(0)) void job.close();
  await until(() => service.jobs.length === 0 && leftovers().length === 0);
});
afterAll(() => service?.stop());

function newJob() {
  opened.push(openJob(service));
  return opened.at(-1)!;
}
const leftovers = () => SHARED_PLACES.flatMap((place) => readdirSync(service.inside(place)));

test('a job has a user of its own, no privileges, and the limits of any worker', async () => {
  const describeItself = `dict(line.split(":\\t") for line in open("/proc/self/status").read().splitlines())`;
  const [one, other] = [newJob(), newJob()];
  const statuses = [await one.value(describeItself), await other.value(describeItself)];
  const none = '0000000000000000';
  for (const status of statuses) {
    expect(status).toMatchObject({ CapPrm: none, CapEff: none, CapAmb: none, NoNewPrivs: '1', Seccomp: '2' });
    expect(status.Uid).toMatch(/^(606\d\d)\t\1\t\1\t\1$/);
    expect([status.Gid, status.Groups.trim()]).toEqual([status.Uid, '']);
  }
  expect(statuses[0].Uid).not.toBe(statuses[1].Uid);

  const limits = '[resource.getrlimit(getattr(resource, "RLIMIT_" + name))[1] for name in names]';
  expect(await one.value(limits, 'names = "AS NOFILE CORE FSIZE NPROC".split()')).toEqual([
    2 ** 31,
    256,
    0,
    2 ** 26,
    64,
  ]);
});

test("a job holds no connection but its own, and nothing of the service's environment", async () => {
  await newJob().value('1');
  const job = newJob();
  const sockets = await job.value(
    'sockets',
    `import stat
sockets = []
for number in range(256):
    try:
        sockets += [number] * stat.S_ISSOCK(os.fstat(number).st_mode)
    except OSError:
        pass`,
  );
  expect(sockets).toEqual([0, 3]);
  expect(await job.value('dict(os.environ)')).not.toHaveProperty('KEY');
  expect(readFileSync(`/proc/${service.jobs[0]}/environ`, 'utf8')).not.toContain('made-up-key');
});

test('two jobs cannot read or signal one another, or reach the service', async () => {
  const [owner, neighbour] = [newJob(), newJob()];
  const [pid, folder] = await owner.value(
    '[os.getpid(), os.getcwd()]',
    'for path in ["mine", "/tmp/mine", "/dev/shm/mine"]: open(path, "w").close()',
  );
  const attempts = [
    `os.listdir("${folder}")`,
    `open("${folder}/mine")`,
    `open("${folder}/new", "w")`,
    'open("/tmp/mine")',
    'open("/dev/shm/mine")',
    `open("/proc/${pid}/mem")`,
    `os.listdir("/proc/${pid}/fd")`,
    `os.kill(${pid}, 15)`,
    `os.kill(${pid}, 18)`,
    'os.kill(os.getppid(), 0)',
    'os.setuid(0)',
    'os.chmod(".", 0o777)',
    'os.stat("/run/sandbox/python.sock")',
    'socket.socket(socket.AF_UNIX)',
    'socket.socketpair()',
    'os.fork()',
  ];
  for (const attempt of attempts)
    await expect(neighbour.value('"allowed"', attempt)).rejects.toThrow(/^PermissionError/);
  expect(await owner.value('os.listdir()')).toEqual(['mine']);
});

test('a job can make no System V object, message queue or key, which would outlive it', async () => {
  const errors = await newJob().value(
    '[(call(), ctypes.get_errno()) for call in calls]',
    `libc = ctypes.CDLL(None, use_errno=True)
add_key = {"x86_64": 248, "aarch64": 217}[os.uname().machine]
calls = [
    lambda: libc.shmget(0, 4096, 0o1600), lambda: libc.semget(0, 1, 0o1600), lambda: libc.msgget(0, 0o1600),
    lambda: libc.mq_open(b"/mine", os.O_CREAT, 0o600, None), lambda: libc.syscall(add_key, b"user", b"mine", b"x", 1, -2),
]`,
  );
  const refused = [-1, constants.errno.EPERM];
  expect(errors).toEqual([refused, refused, refused, refused, refused]);
});

test('a job too many waits, and gets the uid of one that has ended only once all of that is gone', async () => {
  const [first, second] = [newJob(), newJob()];
  const secondFolder = await second.value('os.path.basename(os.getcwd())');
  const [uid, pid] = await first.value(
    '[os.getuid(), os.getpid()]',
    `import signal
signal.signal(signal.SIGTERM, signal.SIG_IGN)
pd.left_behind = 1
for place in ${JSON.stringify(SHARED_PLACES)}: open(place + "/left", "w").close()
os.symlink("/tmp/${secondFolder}", "/tmp/link")
os.makedirs("/tmp/locked/inner")
open("/tmp/locked/inner/file", "w").close()
os.chmod("/tmp/locked/inner", 0o1000)
os.chmod("/tmp/locked", 0)`,
  );
  void first.reply('while True: pass').catch(() => {});

  const seenByThird = newJob().value(
    `[os.getuid(), os.path.exists("/proc/${pid}"), hasattr(pd, "left_behind"), sorted(seen)]`,
    `seen = {name for place in ${JSON.stringify(SHARED_PLACES)} for name in os.listdir(place)}
seen.remove(os.path.basename(os.getcwd()))`,
  );
  expect(await service.check()).toMatchObject({ status: 0 });
  expect(service.jobs).toHaveLength(2);

  await first.close();
  expect(await seenByThird).toEqual([uid, false, false, [secondFolder]]);
});

describe('a job that is stopped is told why, and its neighbour goes on', () => {
  const forEver = '\nwhile True: pass';
  test.each([
    ['an exit', 'import os; os._exit(0)', 'crashed'],
    [
      'files in a shared place',
      `for n in range(9): open(f"/dev/shm/{n}", "wb").write(bytes(2**23))${forEver}`,
      'scratch',
    ],
    ['temporary files, which have no name', `${TEMPORARY_FILES}${forEver}`, 'scratch'],
    ['temporary files that a finished block keeps open', TEMPORARY_FILES, 'scratch'],
    ['a heap of empty files', `for n in range(20_000): open(str(n), "w").close()${forEver}`, 'scratch'],
    [
      'folders nested too deeply to measure',
      `import os\nfor _ in range(3000): os.mkdir("a"); os.chdir("a")${forEver}`,
      'scratch',
    ],
  ])('%s', async (_, code, stopped) => {
    const neighbour = newJob();
    await neighbour.reply('kept = 7');
    expect(await newJob().reply(code)).toEqual({ stopped });
    expect(await neighbour.value('kept')).toBe(7);
  });
});

test('a temporary file within the limit counts once, however often it is open', async () => {
  const code = `import tempfile
file = tempfile.TemporaryFile()
file.write(bytes(40 * 2**20))
again = os.dup(file.fileno())`;
  expect(await newJob().value('os.fstat(again).st_size', code)).toBe(40 * 2 ** 20);
});

test("what a job writes to its standard output and error stays out of the service's log", async () => {
  service.output.stdout = '';
  await newJob().value('[os.write(1, b"made-up-salary"), os.write(2, b"made-up-salary")]');
  await newJob().reply('import os; os._exit(0)');
  await until(() => service.output.stdout.includes('crashed'));
  expect(JSON.stringify(service.output)).not.toContain('made-up-salary');
});
