import { GROWTHS, type Role } from './grammar.js';
import { has, is, namesTime, type Token } from './tokens.js';

interface Place {
  before: Token | undefined;
  after: Token | undefined;
  all: Token[];
}

const GOOD_WHEN_HIGH = /卖|业绩|销|收入|利润|selling|sales|revenue|profit/i;

const isGoodWhenHigh = (token?: Token): boolean => is(token, 'column') && GOOD_WHEN_HIGH.test(token!.text);

/** Words that have their role only in certain company. */
const BOUND_WORDS: [Role[], text: RegExp, fits: (place: Place) => boolean][] = [
  // The best cost is not the highest.
  [['max', 'min'], /^(最[好差]|best|worst)$/i, ({ before, after }) => [before, after].some(isGoodWhenHigh)],
  [['share'], /^(率|rate)$/i, ({ before }) => is(before, 'value')],
  // 产品质量 is not that of the data.
  [['quality'], /^质量/, ({ all }) => !has(all, 'column', 'value')],
  [['filler'], /^笔$/, ({ before }) => is(before, 'number')],
  // An accountant's (100) is negative.
  [['filler'], /^\($/, ({ after }) => !is(after, 'amount')],
  // 比去年3月 names its own base.
  [['yearOnYear'], /年$/, ({ after }) => !is(after, 'period')],
  [['sum'], /^累计$/, ({ all }) => !mayRun(all)],
  [['dated'], /./, picksDates],
];

export function isOutOfPlace(all: Token[]): boolean {
  return all.some((token, at) =>
    BOUND_WORDS.some(
      ([roles, text, fits]) =>
        is(token, ...roles) &&
        text.test(token.text) &&
        !fits({ before: all[at - 1], after: all[at + 1], all }),
    ),
  );
}

/** 各月累计 is a running total, and 3月累计 starts in January. */
function mayRun(all: Token[]): boolean {
  const namesAPart = all.some(({ period }) => period && period.grain !== 'year' && period.parts.length === 1);
  const isByTime = all.some(namesTime);
  return isByTime || has(all, ...GROWTHS, 'trend', 'line') || (namesAPart && !has(all, 'until', 'to'));
}

/** "Shipped in March" says which dates are meant. With no period, "shipped" would be a filter. */
function picksDates({ before, after, all }: Place): boolean {
  const isAboutTime =
    all.some(({ role, grain }) => role === 'period' || grain) || has(all, ...GROWTHS, 'trend');
  const isAlone = all.filter((token) => is(token, 'dated')).length === 1;
  return isAboutTime && isAlone && !is(before, 'not') && !is(after, 'count');
}
