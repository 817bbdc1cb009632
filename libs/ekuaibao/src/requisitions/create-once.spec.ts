import { expect, test } from '@jest/globals';
import { OutcomeUnknown, Refusal, Unreachable } from '../api/failures.js';
import { createOnce } from './create-once.js';

const why = { en: 'a test', zh: '测试' };
const REPLIES = {
  document: { active: true },
  missing: undefined,
  timeout: new OutcomeUnknown(why),
  error: new OutcomeUnknown(why, 500),
  proxy: new OutcomeUnknown(why, 504),
  down: new Unreachable(why),
  refused: new Refusal(400, '注意：单据金额有误'),
  lapsed: new Refusal(403, '未授权'),
  duplicate: new Refusal(400, '外部系统单据编号outerCode已存在单据，不允许重复，请检查'),
  deleted: new Refusal(412, '单据已删除'),
};

/** Gives the named replies in turn, and the last from then on. */
function replying(names: string) {
  const queue = names.split(' ');
  return (): Promise<any> => {
    const reply = REPLIES[queue.length > 1 ? queue.shift()! : queue[0]!];
    return reply instanceof Error ? Promise.reject(reply) : Promise.resolve(reply);
  };
}

test.each([
  ['refused', 'down', 'failed'],
  ['down', 'down', 'unsent'],
  ['error', 'missing', 'failed'],
  ['error', 'down', 'unknown'],
  ['timeout', 'missing', 'unknown'],
  ['proxy', 'missing', 'unknown'],
  ['timeout error', 'missing', 'unknown'],
  ['timeout lapsed', 'missing', 'unknown'],
  ['timeout down', 'missing', 'unknown'],
  ['error refused', 'missing', 'failed'],
  ['timeout refused', 'missing', 'failed, in doubt'],
  ['timeout refused', 'missing missing missing document', 'made'],
  ['timeout refused', 'missing down', 'unknown'],
  ['error duplicate', 'missing', 'unknown'],
  ['duplicate', 'missing down document', 'made'],
  ['timeout document', 'deleted', 'deleted'],
])('sends that end in "%s" and looks that end in "%s" come to %s', async (sends, looks, outcome) => {
  const target = { send: replying(sends), find: replying(looks), pause: () => Promise.resolve(true) };
  const sent = await createOnce(target, false);
  expect(sent.is === 'failed' && sent.mayYetArrive ? 'failed, in doubt' : sent.is).toBe(outcome);
});
