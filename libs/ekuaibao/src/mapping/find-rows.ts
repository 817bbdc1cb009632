import { blank, isDenied, isWithdrawn, overlap, type Span, spanOf } from '@app/language';
import type { RowsField, RowType } from '../tenant/template.js';
import { around, clauseOf, type Clue, leadOf } from './clue.js';
import { anyOf } from './fields.js';
import { isAdded, isRemoved, REMOVES_AFTER } from './further.js';
import type { SaidRow } from './mapping.js';
import { TOTAL } from './totals.js';
import { placeClues, roleOf, type Scene } from './place-clues.js';

export interface Rows {
  rows: SaidRow[];
  /** The clues that went into them. */
  used: Clue[];
}

/** Everyday words for the type whose name the left side finds. They count only if it finds just one. */
const KINDS: [RegExp, string][] = [
  [
    /办公用品|文具|office suppl/i,
    '文具|打印纸|复印纸|A4纸|墨盒|硒鼓|签字笔|文件夹|office supplies|stationery|toner',
  ],
  [
    /电子|设备|equipment|hardware/i,
    '电脑(?![桌椅包])|显示器|打印机|键盘|鼠标(?!垫)|服务器|投影仪|硬盘|electronics|laptops?|monitors?|computers?|printers?|keyboards?',
  ],
  [/软件|software/i, '软件|许可证|software|licen[cs]es?'],
  [/餐|meal/i, '餐费|[午晚聚]餐|吃饭|meals?|lunch|dinner'],
  [/住宿|酒店|hotel|lodging/i, '住宿|酒店|宾馆|hotel|lodging'],
  [/火车|高铁|train/i, '火车|高铁|动车|train'],
  [/飞机|机票|flight|air/i, '飞机|机票|航班|飞|flights?|fly|flying'],
];

const BUDGET = /预算|金额|\bbudget\b/i;

const BECOMES = /(?:[改换][成为]|应该是|\b(?:should be|change (?:it|the type) to)) ?$/i;

const anyWord = (words: string): string => `(?<![a-z](?=[a-z]))(?:${words})(?!(?<=[a-z])[a-z])`;

interface TypeMention extends Span {
  type: RowType;
}

/** The types that a sentence strikes out, each with its clause: 办公用品不要了. */
export function removedTypes(scene: Scene, field: RowsField): TypeMention[] {
  return everyTypeIn(scene, field)
    .filter((mention) => isRemoved(scene.sentence, mention))
    .map((mention) => ({
      ...mention,
      end: REMOVES_AFTER.test(around(scene.sentence, mention).after)
        ? clauseOf(scene.sentence, mention).end
        : mention.end,
    }));
}

/** 不是办公用品，是电子设备 and 类型改成电子设备 give an earlier line another type. */
export function retyped(scene: Scene, field: RowsField, row: SaidRow): SaidRow {
  const { sentence } = scene;
  const [standing, ...rivals] = typesIn(scene, field);
  if (row.change || !standing || rivals.length > 0) return row;
  const former = everyTypeIn(scene, field).find(
    (mention) => mention.type !== standing.type && !isRemoved(sentence, mention),
  );
  const isRetyped = former ?? BECOMES.test(around(sentence, standing).before);
  return isRetyped ? { ...row, change: 'retype', formerType: former?.type.name } : row;
}

/** 火车改成飞机 takes a type back, and 火车改成500 does not. */
function typesIn(scene: Scene, field: RowsField): TypeMention[] {
  const { sentence } = scene;
  const mentions = everyTypeIn(scene, field);
  const isRepriced = (mention: Span): boolean =>
    !isDenied(sentence, mention) && scene.clues.some((clue) => isNewPrice(sentence, mention, clue));
  return mentions.filter(
    (mention) => !isRemoved(sentence, mention) && (!isWithdrawn(sentence, mention) || isRepriced(mention)),
  );
}

function isNewPrice(sentence: string, { end }: Span, { kind, start }: Clue): boolean {
  return (
    kind === 'money' && start >= end && /^\s*(?:改|调整?)[成为到至]\s*$/.test(sentence.slice(end, start))
  );
}

export function everyTypeIn({ sentence, clues }: Scene, { rowTypes }: RowsField): TypeMention[] {
  const text = blank(
    sentence,
    clues.filter(({ kind }) => kind === 'name' || kind === 'text'),
  );
  const find = (type: RowType, pattern: string): TypeMention[] =>
    [...text.matchAll(new RegExp(pattern, 'gi'))].map((match) => ({ ...spanOf(match), type }));
  const named = rowTypes.flatMap((type) =>
    find(type, anyOf([type.name, type.name.replace(/(?<=..)费用?$/, '')])),
  );
  const hinted = KINDS.flatMap(([name, words]) => {
    const [type, ...others] = rowTypes.filter((one) => name.test(one.name));
    return type && others.length === 0 ? find(type, anyWord(words)) : [];
  });
  const isWithin = (one: Span, other: Span): boolean =>
    overlap(one, other) && other.end - other.start > one.end - one.start;
  return [
    ...named.filter((one) => !named.some((other) => isWithin(one, other))),
    ...hinted.filter((one) => !named.some((other) => overlap(one, other))),
  ].sort((one, other) => one.start - other.start);
}

/** A line for each amount that is no total, of the type that is named with it. */
export function findLines(scene: Scene, clues: Clue[], field: RowsField): Rows {
  const { sentence } = scene;
  const mentions = typesIn(scene, field);
  // A bare number is a price in 键盘300, and none in 4K显示器 or 电脑 X1 2024.
  const followsType = ({ start }: Clue): boolean =>
    mentions.some(
      ({ end }) => end <= start && /^(?:[ :：]|(?:改|调整?)[成为到至])*$/.test(sentence.slice(end, start)),
    );
  const amounts = clues.filter(
    (clue) => clue.kind === 'money' && !clue.field && (!clue.weak || followsType(clue)),
  );
  const items = amounts.filter((amount) => {
    const lead = leadOf(sentence, amount, amounts);
    const reach = { start: amount.start - lead.length, end: clauseOf(sentence, amount).end };
    return mentions.some((mention) => overlap(mention, reach)) || !(TOTAL.test(lead) || BUDGET.test(lead));
  });
  const isOneLine = items.length <= 1 && new Set(mentions.map(({ type }) => type)).size <= 1;
  const used: Clue[] = [];
  const line = (type: RowType | undefined, own: Clue[]): SaidRow => {
    const row: SaidRow = { type: type?.name, fields: {} };
    const left = placeClues(scene, own, (type ?? field.rowTypes[0])?.fields ?? [], row.fields);
    used.push(...own.filter((clue) => !left.includes(clue)));
    return own.some((clue) => clue.kind === 'money' && isAdded(scene, clue))
      ? { ...row, change: 'add' }
      : row;
  };
  const details = clues.filter(({ kind, field: pinned }) => kind !== 'money' && !pinned);
  // An amount with no type is the document's, and the draft makes a single line of it.
  if (isOneLine && (mentions[0] ?? !items.some((item) => isAdded(scene, item))))
    return {
      rows: mentions[0] ? [line(mentions[0].type, [...items.map(sure), ...details])] : [],
      used: [...used, ...items.filter(() => mentions[0])],
    };

  const priced = new Set<TypeMention>();
  const rows = items.map((amount, index) => {
    const clause = clauseOf(sentence, amount);
    const [since, until] = [items[index - 1]?.end ?? 0, items[index + 1]?.start ?? sentence.length];
    const free = mentions.filter((mention) => !priced.has(mention));
    const leading = free.filter(({ start }) => start >= since && start < amount.start);
    const trailing = free.filter(({ start }) => start >= amount.end && start < Math.min(until, clause.end));
    const inClause = leading.filter((mention) => overlap(mention, clause));
    const own = [inClause, trailing.slice(0, 1), leading].find((some) => some.length > 0) ?? [];
    for (const mention of own) priced.add(mention);
    const [type, ...others] = new Set(own.map((mention) => mention.type));
    const reach = { start: clauseOf(sentence, own[0] ?? amount).start, end: clause.end };
    used.push(amount);
    return line(others.length === 0 ? type : undefined, [
      sure(amount),
      ...details.filter((clue) => type && overlap(clue, reach)),
    ]);
  });
  const unpriced = new Set(mentions.filter((mention) => !priced.has(mention)).map(({ type }) => type));
  const lacking = [...unpriced].filter(({ name }) => !rows.some(({ type }) => type === name));
  return { rows: [...rows, ...lacking.map((type) => line(type, []))], used };
}

const sure = (amount: Clue): Clue => ({ ...amount, weak: false });

/** A journey is planned only when the sentence says how and from where, since a row asks for both. */
export function findJourney(scene: Scene, clues: Clue[], field: RowsField): Rows {
  const types = new Set(
    typesIn(scene, field)
      .map(({ type }) => type)
      .filter(({ name }) => !/酒店|住宿|hotel/i.test(name)),
  );
  const hasOrigin = clues.some((clue) => clue.sources?.includes('city') && roleOf(scene, clue) === 'origin');
  const [type] = types;
  if (!type || types.size > 1 || !(hasOrigin || field.required)) return { rows: [], used: [] };

  const row: SaidRow = { type: type.name, fields: {} };
  const own = clues.filter(({ kind }) => kind === 'date' || kind === 'name');
  const left = placeClues(scene, own, type.fields, row.fields);
  return { rows: [row], used: own.filter((clue) => !left.includes(clue)) };
}
