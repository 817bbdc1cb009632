import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { NovaSimulator } from '../../../apps/simulators/src/index.js';
import { inProject } from '../../support/project.js';
import { listServers, OutsideServer } from '../../support/outside-server.js';
import { scratchFolder } from '../../support/storage.js';
import { figure, type Finding, none, some } from '../findings.js';
import type { Member } from '../member.js';
import type { Options } from '../options.js';
import { Site } from '../site.js';
import { makeRules } from './rules.js';

const PYTHON = inProject('.cache/schemathesis/bin/python');
/** The rest need what a token cannot give, such as a browser in the midst of signing in. */
const LEAST_SERVED_PERCENT = 70;
const ERROR_LEVEL = 50;

/** A flood of open forms and paid calls is this trial's purpose, and no user's mistake. */
const NO_LIMITS = { USER_RUNNING_TASKS: 'off' };

interface Reply {
  route: string;
  status: number;
  detail?: string;
}

/** Requests generated from the server's own OpenAPI document, as an admin and as a user. */
export async function openapi(options: Options): Promise<Finding[]> {
  installSchemathesis();
  const [nova, desk] = await Promise.all([NovaSimulator.start(), OutsideServer.start('2026')]);
  const plan = { users: 3, replicas: 1, env: { ...nova.environment, ...NO_LIMITS } };
  try {
    return await Site.with(options, plan, async (site) => {
      const [server] = site.servers;
      const [admin, user, other] = site.members as [Member, Member, Member];
      await (await server!.admin()).ok('PUT', `/api/admin/users/${admin.id}`, { is_admin: true });
      listServers(site, { desk: { url: desk.entry.url, tools: ['stock'] } });

      const cast = { userIds: [admin.id, user.id], otherUserId: other.id, nova };
      const runs = await Promise.all([
        generate(options, options.quick ? 'fuzzing' : 'coverage,fuzzing', { ...cast, member: admin }),
        generate(options, 'fuzzing', { ...cast, member: user }),
      ]);
      const { paths } = await admin.client.ok('GET', '/api/docs-json');
      const routes = Object.entries<object>(paths).flatMap(([path, methods]) =>
        Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
      );
      return [
        ...judgeReplies(
          routes,
          runs.flatMap(({ replies }) => replies),
        ),
        none(
          'Runs that broke off, lost their login or got no reply',
          runs.flatMap(({ failures }) => failures),
        ),
        ...judgeLog(server!.output.stderr),
      ];
    });
  } finally {
    await Promise.all([nova.stop(), desk.stop()]);
  }
}

export function judgeReplies(routes: string[], replies: Reply[]): Finding[] {
  const called = new Set(replies.map(({ route }) => route));
  const served = new Set(replies.filter(({ status }) => status === 200).map(({ route }) => route));
  return [
    figure('Requests', replies.length),
    some('Routes called', called.size, routes.length),
    {
      ...some('Routes that also answered 200', (100 * served.size) / routes.length, LEAST_SERVED_PERCENT),
      unit: '%',
      faults: routes.filter((route) => !served.has(route)),
    },
    none(
      'Replies with status 500',
      replies.filter(({ status }) => status === 500).map(({ route, detail }) => `${route}: ${detail}`),
    ),
  ];
}

export function judgeLog(log: string): Finding[] {
  const lines = log.match(/^\{"level":\d0,.*/gm) ?? [];
  const errors = lines.filter((line) => JSON.parse(line).level >= ERROR_LEVEL);
  return [some('Lines in the log', lines.length), none('Errors in the log, those of tasks too', errors)];
}

function installSchemathesis() {
  if (!existsSync(PYTHON)) execFileSync('python3', ['-m', 'venv', inProject('.cache/schemathesis')]);
  const requirements = inProject('test/trials/openapi/requirements.txt');
  execFileSync(PYTHON, [
    '-m',
    'pip',
    'install',
    '--quiet',
    '--disable-pip-version-check',
    '-r',
    requirements,
  ]);
}

async function generate(
  { seed, examples }: Options,
  phases: string,
  cast: Omit<Parameters<typeof makeRules>[0], 'tokenId'>,
) {
  const { client } = cast.member;
  // Unlike a login, a token outlives POST /api/logout.
  const { id: tokenId, token } = await client.ok('POST', '/api/tokens', { name: 'schemathesis' });
  const headers = { authorization: `Bearer ${token}` };
  const folder = scratchFolder();
  const [planFile, repliesFile] = [join(folder, 'plan.json'), join(folder, 'replies.jsonl')];
  const rules = await makeRules({ ...cast, tokenId });
  writeFileSync(planFile, JSON.stringify({ seed, url: client.url, headers, rules, replies: repliesFile }));
  writeFileSync(repliesFile, '');

  const flags = [
    `--config-file=${inProject('test/trials/openapi/schemathesis.toml')}`,
    'run',
    `${client.url}/api/docs-json`,
    `--header=Authorization: ${headers.authorization}`,
    `--phases=${phases}`,
    `--seed=${seed}`,
    `--max-examples=${examples}`,
  ];
  const child = spawn(PYTHON, ['-B', '-m', 'schemathesis.cli', ...flags], {
    cwd: folder,
    env: { SCHEMATHESIS_HOOKS: inProject('test/trials/openapi/hooks.py'), TRIAL_PLAN: planFile },
  });
  const [output, errors, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);

  const isLoggedIn = (await client.with(headers).call('GET', '/api/me')).status === 200;
  const lines = readFileSync(repliesFile, 'utf8').split('\n').filter(Boolean);
  return {
    replies: lines.map((line): Reply => JSON.parse(line)),
    failures: [
      ...(status === 0 ? [] : [output + errors]),
      ...(isLoggedIn ? [] : ['The token stopped working']),
    ],
  };
}
