import { once } from 'node:events';
import { chmodSync, chownSync, existsSync, readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium, runCommand } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { done, ORDERS_CSV, until } from '../support/fixtures.js';
import { CAPABILITIES, COMMAND, readOnly, SandboxService } from '../support/sandbox-service.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { scratchFolder } from '../support/storage.js';
import { python } from './analyst.js';
import { openJob } from './job.js';

describe('the service by itself', () => {
  let service: SandboxService;
  afterEach(() => service.stop());

  test('it starts over what a killed one left, refuses a twin, and stops cleanly with a job running', async () => {
    // Unlike a container's tmpfs, this outlasts the service.
    const temporary = scratchFolder();
    chmodSync(temporary, 0o711);
    service = new SandboxService({ container: ['--bind', temporary, '/tmp'] });
    chownSync(service.folder, 0, 1000);
    await service.boot();
    expect(statSync(service.socket)).toMatchObject({ gid: 1000, mode: 0o140660 });
    await openJob(service).reply('open("left", "w").close()');
    await service.stop('SIGKILL');
    expect([existsSync(service.socket), readdirSync(temporary).length]).toEqual([true, 1]);
    expect(await service.check()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('does not answer'),
    });

    await service.boot();
    expect(await service.check()).toMatchObject({ status: 0 });
    expect(readdirSync(temporary)).toEqual([]);

    const job = openJob(service);
    await job.reply('open("left", "w").close()');
    expect(await service.check(COMMAND)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Another'),
    });
    expect(await job.value('os.listdir()')).toEqual(['left']);
    void job.reply('while True: pass').catch(() => {});
    expect(await service.stop()).toBe(0);
    expect([...readdirSync(service.folder), ...readdirSync(temporary)]).toEqual([]);
  });

  test.each([
    [
      'a capability',
      { capabilities: CAPABILITIES.filter((name) => name !== 'KILL') },
      /capabilities: KILL\./,
    ],
    ['a font', { container: ['--tmpfs', '/usr/share/fonts'] }, /Not installed: Noto Sans CJK/],
    [
      'a folder for its socket',
      { command: [...COMMAND.slice(0, -1), '/nowhere/a.sock'] },
      /nowhere.+No such file/,
    ],
    ['a sensible number of jobs', { command: [...COMMAND, '--jobs', '0'] }, /--jobs must be from 1 to 512/],
  ])('without %s it says so and ends', async (_, options, cause) => {
    service = new SandboxService(options);
    await expect(service.boot()).rejects.toThrow(cause);
  });
});

describe('Atrium and the service', () => {
  let service: SandboxService;
  let model: ScriptedModel;
  let atrium: Atrium;
  let user: Client;
  let orders: number;

  const settings = () => ({ ...model.env('internal'), ...service.env });
  const status = async (server = atrium) => (await server.admin()).ok('GET', '/api/admin/python');
  const ask = () => user.ask('Look into this', { file_ids: [orders] });
  const off = (reason: RegExp) => ({ available: false, reason: expect.stringMatching(reason) });

  beforeAll(async () => {
    service = new SandboxService({ command: [...COMMAND, '--jobs', '2'] });
    model = await ScriptedModel.start();
    // With a PATH, bubblewrap would be found, if Atrium fell back on it.
    atrium = await Atrium.start({ ...settings(), PATH: process.env.PATH! });
    user = await atrium.newUser();
    orders = (await user.upload('orders.csv', ORDERS_CSV)).id;
  });
  afterAll(() => Promise.all([atrium?.stop(), service.stop(), model.stop()]));

  test('until the service starts, Python is off and the doctor says how to mend that', async () => {
    expect(await status()).toEqual(off(/no such socket\. Start the service/));
    model.script(done('Nothing.'));
    await ask();
    expect(model.requests[0]!.body.messages[0].content).not.toContain('```python');

    const doctor = await runCommand(['doctor'], { DATA_DIR: scratchFolder(), ...service.env });
    expect(doctor).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(`SANDBOX_SOCKET=${service.socket}`),
    });
  });

  test("a listener that is not this version's service gets no code", async () => {
    let received = '';
    const other = createServer((socket) =>
      socket.on('data', (data) => (received += data.toString())).end('{"protocol": 0}\n'),
    );
    await once(other.listen(service.socket), 'listening');
    const answer = await status();
    await once(other.close(), 'close');
    expect([answer, received]).toEqual([off(/same release/), '?']);
  });

  test('a service that starts late is used by the next analysis, which leaves no job behind', async () => {
    await service.boot();
    model.script(python('print(df.amount.sum())'), done('It is 2,000.'));
    expect((await ask()).figures).toMatchObject([{ verified: true }]);
    await until(() => service.jobs.length === 0);

    const doctor = await runCommand(['doctor'], { DATA_DIR: scratchFolder(), ...service.env });
    expect(doctor.stdout).toContain('passed its self-test');
  });

  test.each(['SIGTERM', 'SIGKILL'] as const)(
    'after %s the running block gets an error, and the next has its variables back',
    async (signal) => {
      let isBack = () => {};
      const restarted = new Promise<void>((resolve) => (isBack = resolve));
      model.script(
        python('total = df.amount.sum()'),
        python('open("running", "w").close()\nwhile True: pass'),
        async () => restarted.then(() => python('print(total)')),
        done('It is 2,000.'),
      );
      const asked = ask();
      await until(() => service.jobs.some((pid) => existsSync(`/proc/${pid}/cwd/running`)));
      await service.stop(signal);
      await until(() => model.requests.length === 3);
      expect(await status()).toEqual(off(signal === 'SIGKILL' ? /Nothing listens/ : /no such socket/));
      await service.boot();
      isBack();

      const { agent_steps, figures } = await asked;
      expect(agent_steps[1]).toMatchObject({
        failed: true,
        observation: expect.stringContaining('service stopped'),
      });
      expect(figures).toMatchObject([{ text: '2,000', verified: true }]);
    },
  );

  test('a second server shares the service, and is told when others hold all its jobs', async () => {
    const second = await Atrium.start({ ...settings(), SANDBOX_TIMEOUT_S: '5' });
    const held = [];
    try {
      await until(async () => (await status(second)).available);
      const visitor = await second.newUser();
      const file_ids = [(await visitor.upload('orders.csv', ORDERS_CSV)).id];
      const firstStep = async () => {
        model.script(python('print(len(df))'), done('Done.'));
        return (await visitor.ask('Count', { file_ids })).agent_steps[0].observation;
      };

      held.push(openJob(service), openJob(service));
      await Promise.all(held.map((job) => job.value('1')));
      expect(await firstStep()).toMatch(/busy/);
      await held.pop()!.close();
      expect(await firstStep()).toBe('4');
      expect(await status()).toEqual({ available: true, reason: null });
    } finally {
      await Promise.all([second.stop(), ...held.map((job) => job.close())]);
    }
  });

  test('a service that comes back with the data folder in it fails the self-test', async () => {
    expect(await status()).toMatchObject({ available: true });
    await service.stop();
    chmodSync(atrium.dataDir, 0o755);
    service.options.container = readOnly(atrium.dataDir);
    await service.boot();
    expect(await status()).toEqual(off(/can read the data folder/));
  });
});
