import { isDeepStrictEqual } from 'node:util';
import { type Finding, none } from './findings.js';
import type { Analysis, FollowedTask, Member, Requisition } from './member.js';
import { marksIn } from './orders.js';

const ANALYSIS_EVENTS = ['progress', 'step', 'observation', 'step', 'done'];

export interface StoredMessage {
  task_id: string;
  role: string;
  content: string;
}

/** What one user saw while working, and what the server holds of theirs afterwards. */
export interface Account extends Pick<Member, 'mark' | 'analyses' | 'requisitions' | 'uploads'> {
  storedEvents: Map<string, object[]>;
  sessions: { id: number; messages: StoredMessage[] }[];
  files: { id: number; name: string; report: string }[];
  memory: object[];
  /** The statuses of asking for another user's things, by address. */
  trespasses: Map<string, number>;
}

export interface Evidence {
  accounts: Account[];
  /** One for each document in Ekuaibao. */
  documentTitles: string[];
  mixedPrompts: string[];
}

export const endOf = ({ events }: FollowedTask) =>
  events.find(({ type }) => ['done', 'error'].includes(type));

/** What has to hold after every trial. A task may fail only with one of the `excused` codes. */
export function audit(
  { accounts, documentTitles, mixedPrompts }: Evidence,
  excused: string[] = [],
): Finding[] {
  const each = (check: (account: Account) => string[]) => accounts.flatMap(check);
  const tasks = accounts.flatMap(tasksOf);
  const requisitions = accounts.flatMap((account) => account.requisitions);
  return [
    none(
      'Accepted tasks that never ended',
      tasks.filter((task) => !endOf(task)).map(({ id }) => id),
    ),
    none('Tasks that failed, or gave a wrong or unchecked figure', [
      ...failures(tasks, excused),
      ...each(wrongAnswers),
    ]),
    none('Tasks with an event missing, repeated or out of order', each(brokenStreams)),
    none('Messages lost or stored twice', each(brokenSessions)),
    none('Uploads lost, stored twice or misread', each(brokenUploads)),
    none("Sightings of another user's data", [...each(leaks), ...mixedPrompts]),
    ...(requisitions.length + documentTitles.length > 0
      ? [none('Requisitions lost or made twice', brokenRequisitions(requisitions, documentTitles))]
      : []),
  ];
}

const tasksOf = ({ analyses, requisitions }: Account): FollowedTask[] => [...analyses, ...requisitions];

function failures(tasks: FollowedTask[], excused: string[]) {
  return tasks.flatMap((task) => {
    const end = endOf(task);
    return end?.type === 'error' && !excused.includes(end.code) ? [`${end.code}: ${end.text}`] : [];
  });
}

function wrongAnswers({ analyses, uploads: [file] }: Account) {
  return analyses.flatMap((analysis) => {
    const end = endOf(analysis);
    if (end?.type !== 'done') return [];
    const isRight = end.mode === 'model' && end.reply === file!.report && end.figures[0]?.verified;
    return isRight ? [] : [`Wanted "${file!.report}" with its figure checked, and got "${end.reply}"`];
  });
}

function brokenStreams(account: Account) {
  const isWhole = ({ id, events }: FollowedTask) =>
    events.every((event, at) => event.id === at + 1) &&
    isDeepStrictEqual(events, account.storedEvents.get(id));
  const hasItsSteps = (analysis: Analysis) =>
    endOf(analysis)?.type !== 'done' ||
    analysis.events.map(({ type }) => type).join() === ANALYSIS_EVENTS.join();
  const broken = [
    ...tasksOf(account).filter((task) => !isWhole(task)),
    ...account.analyses.filter((one) => !hasItsSteps(one)),
  ];
  return [...new Set(broken)].map(
    ({ id, events }) => `${id}: ${events.map((event) => `${event.id} ${event.type}`).join(', ')}`,
  );
}

/** Each question has a session of its own. One whose request got no reply may be there or not, but only whole. */
function brokenSessions({ analyses, sessions }: Account) {
  const asked = sessions.map(({ messages }) => messages[0]?.content);
  const byId = new Map(sessions.map(({ id, messages }) => [id, messages.map(({ content }) => content)]));
  const isStored = (analysis: Analysis) => {
    const end = endOf(analysis);
    return isDeepStrictEqual(byId.get(analysis.sessionId), [analysis.question, end?.reply ?? end?.text]);
  };
  return [
    ...sessions
      .filter(({ messages }) => messages.map(({ role }) => role).join() !== 'user,assistant')
      .map(({ id, messages }) => `Session ${id} holds: ${messages.map(({ role }) => role).join(', ')}`),
    ...repeated(asked).map((question) => `Twice: ${question}`),
    ...analyses
      .filter((one) => !isStored(one))
      .map(({ question }) => `Not stored as it was shown: ${question}`),
  ];
}

function brokenUploads({ uploads, files }: Account) {
  const sent = new Map(uploads.map((upload) => [upload.name, upload]));
  const listed = new Set<number | undefined>(files.map(({ id }) => id));
  return [
    ...uploads.filter(({ id }) => id !== undefined && !listed.has(id)).map(({ name }) => `Lost: ${name}`),
    ...repeated(files.map(({ name }) => name)).map((name) => `Twice: ${name}`),
    ...files
      .filter(({ name, report }) => report !== sent.get(name)?.report)
      .map(({ name, report }) => `${name}: ${report}`),
  ];
}

function leaks({ mark, analyses, requisitions, sessions, files, memory, trespasses }: Account) {
  const seen = marksIn(JSON.stringify([analyses, requisitions, sessions, files, memory]));
  return [
    ...seen.filter((other) => other !== mark).map((other) => `${mark} saw ${other}`),
    ...[...trespasses]
      .filter(([, status]) => status !== 404)
      .map(([path, status]) => `${mark} got ${status} for ${path}`),
  ];
}

function brokenRequisitions(requisitions: Requisition[], titles: string[]) {
  const made = requisitions.filter((one) => endOf(one)?.type === 'done');
  return [
    ...made.filter(({ title }) => !titles.includes(title)).map(({ title }) => `Lost: ${title}`),
    ...repeated(titles).map((title) => `Twice: ${title}`),
  ];
}

const repeated = <Item>(items: Item[]) => items.filter((item, at) => items.indexOf(item) < at);
