import { Exact, readMoney } from '@app/language';
import { type Clue, leadOf } from './clue.js';

export const TOTAL = /共|[合总]计|总[价额预金]|申请金额|\b(?:total|altogether)\b/i;

/** In 机票1200，酒店800，合计2000 the first two are parts of the third, and so no rivals to it. */
export function partsOfTotal(sentence: string, clues: Clue[]): Clue[] {
  const amounts = clues.filter(({ kind, weak }) => kind === 'money' && !weak);
  const total = amounts.find((amount) => TOTAL.test(leadOf(sentence, amount, amounts)));
  const parts = amounts.filter((amount) => amount !== total);
  if (!total || parts.length < 2) return [];
  const values = [total, ...parts]
    .map(({ words }) => readMoney(words))
    .flatMap((one) => ('value' in one ? [one.value] : []));
  const [whole, ...rest] = values;
  const isSum =
    whole &&
    rest.length === parts.length &&
    rest.every(({ currency }) => currency === whole.currency) &&
    Exact.sum(0, ...rest.map(({ amount }) => amount)).equals(whole.amount);
  return isSum ? parts : [];
}
