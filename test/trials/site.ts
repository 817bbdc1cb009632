import { setTimeout as sleep } from 'node:timers/promises';
import { Chance, cycle, times } from '../../apps/simulators/src/nova/college/chance.js';
import { Atrium } from '../support/atrium.js';
import { Postgres } from '../support/postgres.js';
import { freshStorage, scratchFolder } from '../support/storage.js';
import { EkuaibaoSimulator } from '../support/tenant.js';
import { AnalystModel } from './analyst-model.js';
import { Member } from './member.js';
import type { Options } from './options.js';
import { usageOf } from './processes.js';

interface Plan {
  users: number;
  /** On PostgreSQL. SQLite has one server. */
  replicas?: number;
  env?: Record<string, string>;
}

const MOST_MINUTES = 15;

async function overtime(): Promise<never> {
  await sleep(MOST_MINUTES * 60_000, undefined, { ref: false });
  throw new Error(`The trial did not end within ${MOST_MINUTES} minutes.`);
}

/** One installation of Atrium with all that it talks to, and its users. */
export class Site {
  private static readonly open = new Set<Site>();
  readonly servers: Atrium[] = [];
  readonly members: Member[] = [];
  readonly chance: Chance;
  readonly temporaryFolder = scratchFolder();
  model!: AnalystModel;
  ekuaibao!: EkuaibaoSimulator;
  postgres: Postgres | undefined;

  private constructor(seed: number) {
    this.chance = new Chance(seed);
  }

  /** Lends a new site for as long as `work` takes. */
  static async with<Result>(options: Options, plan: Plan, work: (site: Site) => Promise<Result>) {
    const site = new Site(options.seed);
    Site.open.add(site);
    try {
      return await Promise.race([site.start(options, plan).then(() => work(site)), overtime()]);
    } finally {
      await site.stop();
      Site.open.delete(site);
    }
  }

  static stopAll() {
    return Promise.allSettled([...Site.open].map((site) => site.stop()));
  }

  get dataDir() {
    return this.servers[0]!.dataDir;
  }

  /** Of the servers and their children. */
  get cpuSeconds() {
    return this.servers.reduce((total, { pid }) => total + usageOf(pid).cpuSeconds, 0);
  }

  /** Shares `count` pieces of work among the users, and starts them all at once. */
  atOnce<Result>(count: number, work: (member: Member) => Promise<Result>) {
    return Promise.all(times(count, (index) => work(cycle(this.members, index))));
  }

  private async start({ database }: Options, { users, replicas = 2, env }: Plan) {
    this.model = await AnalystModel.start();
    this.ekuaibao = await EkuaibaoSimulator.start();
    if (database === 'postgres') this.postgres = await Postgres.start();
    const settings = {
      ...(await freshStorage(this.postgres?.url ?? '')),
      ...this.model.server.env('internal'),
      ...this.ekuaibao.environment,
      TMPDIR: this.temporaryFolder,
      ...env,
    };
    while (this.servers.length < (this.postgres ? replicas : 1))
      this.servers.push(await Atrium.start(settings));

    const joining = times(users, (index) => Member.join(this.servers, index, this.chance.between(1, 1e9)));
    this.members.push(...(await Promise.all(joining)));
  }

  private async stop() {
    await Promise.all(this.servers.map((server) => server.stop('SIGKILL')));
    await Promise.all([this.model.server.stop(), this.ekuaibao.stop(), this.postgres?.stop()]);
  }
}
