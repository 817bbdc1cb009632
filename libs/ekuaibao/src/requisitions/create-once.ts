import { AppError, type Failure } from '@app/core';
import { OutcomeUnknown, Refusal, Unreachable } from '../api/failures.js';
import type { Flow } from '../api/rows.js';
import { keptFailing } from './requisition-errors.js';

/** Before each look. They give a slow write the time to show. */
const PAUSES_MS = [100, 200, 400, 800, 1600, 3200];

/** One document in Ekuaibao, named by its `outerCode`, of which the API takes no second. */
export interface Target {
  send(): Promise<Flow>;
  find(): Promise<Flow | undefined>;
  /** False when the user has waited long enough. */
  pause(ms: number): Promise<boolean>;
}

/** One that `wasFound`, rather than returned by a send, may stem from any attempt. */
export type Found = { is: 'made'; flow: Flow; wasFound?: boolean } | { is: 'deleted' | 'unknown' };

/**
 * After `unsent` and `failed` there is no document, unless an attempt that got no answer `mayYetArrive`.
 * `reason` is the API's own message.
 */
export type Sent =
  Found | { is: 'unsent' } | { is: 'failed'; failure: Failure; reason?: string; mayYetArrive?: boolean };

export async function lookFor(target: Pick<Target, 'find'>): Promise<Found | undefined> {
  try {
    const flow = await target.find();
    return flow && (flow.active ? { is: 'made', flow, wasFound: true } : { is: 'deleted' });
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return { is: error instanceof Refusal && error.says('单据已删除') ? 'deleted' : 'unknown' };
  }
}

/** Sends a document, and after any doubt looks for it before sending again. `mayExist` is such a doubt from before. */
export async function createOnce(target: Target, mayExist: boolean): Promise<Sent> {
  const doubts: Doubt[] = mayExist ? ['unanswered'] : [];
  let last = mayExist ? undefined : await attempt(target, doubts);
  if (last && (last.is === 'made' || doubts.length === 0)) return last;

  for (const [at, pause] of PAUSES_MS.entries()) {
    const isLastLook = !(await target.pause(pause)) || at === PAUSES_MS.length - 1;
    const found = await lookFor(target);
    if (found && found.is !== 'unknown') return found;
    // What the API has called a duplicate exists, and has only to show.
    const isMissing = !found && !doubts.includes('duplicate');
    if (isLastLook) return isMissing ? verdict(doubts, last) : { is: 'unknown' };
    if (!isMissing || last?.is === 'failed') continue;
    last = await attempt(target, doubts);
    if (last?.is === 'made') return last;
  }
  return { is: 'unknown' };
}

/** Why an attempt may have made the document. One that got a 500 is at least over, which a proxy's 502 or 504 is not. */
type Doubt = 'unanswered' | 'error' | 'duplicate';

async function attempt(target: Target, doubts: Doubt[]): Promise<Sent | undefined> {
  try {
    return { is: 'made', flow: await target.send() };
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const reason = error instanceof Refusal ? error.reason : undefined;
    // A token that lapses again right after its renewal says nothing about the form.
    if (error instanceof Unreachable || reason?.includes('未授权')) return { is: 'unsent' };
    if (error instanceof OutcomeUnknown) doubts.push(error.status === 500 ? 'error' : 'unanswered');
    else if (reason?.includes('已存在单据')) doubts.push('duplicate');
    else return { is: 'failed', failure: error.toFailure(), reason };
    return undefined;
  }
}

/** For a document that never showed. An attempt with no answer may yet arrive, even if a later one is refused. */
function verdict(doubts: Doubt[], last: Sent | undefined): Sent {
  const mayYetArrive = doubts.includes('unanswered');
  if (last?.is === 'failed') return { ...last, mayYetArrive };
  return mayYetArrive ? { is: 'unknown' } : { is: 'failed', failure: keptFailing().toFailure() };
}
