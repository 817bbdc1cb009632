import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs, parseEnv } from 'node:util';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import makeScratchFolder from '../support/global-setup.js';
import { type Case, readCases, readJsonLines, sampleOf } from './cases.js';
import { type Verdict, verdictOn } from './score.js';

const RECORD = '.cache/eval/last-run.json';

interface Run extends Case {
  verdict: Verdict;
  /** The analysis, or `{error}`. */
  answer: any;
}

function readArguments() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { sample: { type: 'string' }, text: { type: 'string' } },
  });
  const [folder = '../shared/cases/dabench'] = positionals;
  const { sample, text } = values;
  const isValid = /^[1-9]\d*$/.test(sample ?? '1') && ['full', 'question', undefined].includes(text);
  if (!isValid || !existsSync(join(folder, 'questions.jsonl'))) {
    console.error('Usage: npm run eval -- [FOLDER with questions.jsonl] [--sample N] [--text full|question]');
    process.exit(2);
  }
  return { cases: sampleOf(readCases(folder), Number(sample ?? Infinity)), text };
}

/** The models and the sandbox of this installation, without its data. */
function modelSettings() {
  const all = { ...(existsSync('.env') && parseEnv(readFileSync('.env', 'utf8'))), ...process.env };
  const wanted = Object.entries(all).filter(([name]) => /^(LLM_|SANDBOX_|PYTHON_|PATH$)/.test(name));
  return { SANDBOX_PYTHON: '', ...Object.fromEntries(wanted) };
}

/** Each question has a session of its own and no memory of the others, and nobody answers its forms. */
async function ask(user: Client, message: string, fileId: number) {
  const { task_id } = await user.ok('POST', '/api/chat/stream', { message, file_ids: [fileId] });
  const task = `/api/task/${task_id}`;
  // Polled, since a slow model can outlast the time for which `fetch` waits.
  for (let wait = 20; ; wait = Math.min(wait * 2, 1000)) {
    const { status, result, form } = await user.ok('GET', `${task}/status`);
    if (form) await user.call('POST', `${task}/input`, { form_id: form.id, action: 'decline' });
    else if (status === 'running') await sleep(wait);
    else {
      for (const { id } of await user.ok('GET', '/api/memory')) await user.ok('DELETE', `/api/memory/${id}`);
      return result ?? { error: (await user.events(task_id)).at(-1).text };
    }
  }
}

function tokensIn(dataDir: string) {
  const folder = join(dataDir, 'llm_logs');
  const calls = existsSync(folder)
    ? readdirSync(folder).flatMap((name) => readJsonLines(join(folder, name)))
    : [];
  const total = (field: string) => calls.reduce((sum, call) => sum + (call[field] ?? 0), 0);
  return { calls: calls.length, prompt: total('prompt_tokens'), completion: total('completion_tokens') };
}

function report(runs: Run[], model: string, text: string, tokens: ReturnType<typeof tokensIn>) {
  const count = (verdict: Verdict) => runs.filter((run) => run.verdict === verdict).length;
  const figures = runs.flatMap(({ answer }) => answer.figures ?? []);
  const rows = {
    Model: model,
    Questions: `${runs.length}, as ${text === 'full' ? 'question, constraints and format' : 'the question alone'}`,
    Right: count('right'),
    Incomplete: count('incomplete'),
    Wrong: count('wrong'),
    Unanswered: `${count('unanswered')}, of which ${runs.filter(({ answer }) => answer.error).length} failed`,
    'Unverified figures': `${figures.filter(({ verified }) => !verified).length} of ${figures.length}`,
    'Turns of the model': tokens.calls,
    Tokens: `${tokens.prompt} in, ${tokens.completion} out`,
  };
  return Object.entries(rows)
    .map(([name, value]) => `${name.padEnd(20)}${value}`)
    .join('\n');
}

const { cases, text: wantedText } = readArguments();
makeScratchFolder();
const atrium = await Atrium.start(modelSettings());
process.on('exit', () => void atrium.stop());
const user = await atrium.admin();
const { model } = await user.ok('GET', '/api/settings/provider');
// The rules refuse any word that they do not know, and so every question that comes with a format.
const text = wantedText ?? (model === null ? 'question' : 'full');

const fileIds = new Map<string, number>();
const runs: Run[] = [];
for (const each of cases) {
  const { id, table, expected } = each;
  if (!fileIds.has(table)) fileIds.set(table, (await user.upload(basename(table), readFileSync(table))).id);
  const answer = await ask(user, text === 'full' ? each.fullText : each.question, fileIds.get(table)!);
  const verdict = verdictOn(answer, expected);
  runs.push({ ...each, verdict, answer });
  if (model !== null || verdict !== 'unanswered') console.error(`Question ${id}: ${verdict}`);
}
await atrium.stop();

mkdirSync('.cache/eval', { recursive: true });
writeFileSync(RECORD, JSON.stringify(runs, null, 2));
console.log(report(runs, model ?? 'none', text, tokensIn(atrium.dataDir)));
console.log(`Every reply is in ${RECORD}`);
process.exitCode = model === null && runs.some(({ verdict }) => verdict === 'wrong') ? 1 : 0;
