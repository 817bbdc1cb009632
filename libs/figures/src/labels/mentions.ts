import { MONTH_NAMES } from '@app/language';

/** A place where a text names a label. "3月" names March of every year in the family. */
export interface Mention {
  start: number;
  end: number;
  labels: string[];
  /** False for "sales" where the label is "Sales", which may as well be the everyday word. */
  isExact: boolean;
}

const NUMERALS = '一 二 三 四 五 六 七 八 九 十 十一 十二'.split(' ');

export function findMentions(text: string, family: Set<string>): Mention[] {
  const plain = text.replaceAll('\\', '').toLowerCase();
  const spelled = new Map<string, { label: string; spelling: string }[]>();
  for (const label of family) {
    for (const spelling of spellingsOf(label)) {
      const key = spelling.replaceAll('\\', '').toLowerCase();
      if (plain.includes(key)) spelled.set(key, [...(spelled.get(key) ?? []), { label, spelling }]);
    }
  }
  if (spelled.size === 0) return [];

  const longestFirst = [...spelled.keys()].sort((a, b) => b.length - a.length);
  return [...text.matchAll(new RegExp(longestFirst.map(patternOf).join('|'), 'gi'))].map(
    ({ 0: found, index }) => {
      const written = found.replaceAll('\\', '');
      const meant = spelled.get(written.toLowerCase()) ?? [];
      return {
        start: index,
        end: index + found.length,
        labels: meant.map(({ label }) => label),
        isExact:
          meant.some(({ spelling }) => [spelling, capitalised(spelling)].includes(written)) &&
          !isEverydayWord(written, text, index),
      };
    },
  );
}

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

function spellingsOf(label: string): string[] {
  const { year, month, quarter } = periodOf(label);
  if (!month && !quarter) {
    const name = label.trim().replace(/\s+/g, ' ');
    return /^[a-z]{3,}[a-rt-z]$/i.test(name) ? [name, `${name}s`] : [name];
  }
  const number = Number(month ?? quarter);
  const [name = '', numeral] = [MONTH_NAMES[number - 1], NUMERALS[number - 1]];
  const chinese = month
    ? [`${number}月`, `${numeral}月`]
    : [`第${numeral}季度`, `${numeral}季度`, `Q${number}`];
  const english = month ? [name, name.slice(0, 3)] : [`Q${number}`];
  const dated = year
    ? [...chinese.map((part) => `${year}年${part}`), ...english.map((part) => `${part} ${year}`)]
    : [];
  return [...new Set([label, ...chinese, ...english, ...dated])];
}

function periodOf(label: string): { year?: string; month?: string; quarter?: string } {
  if (MONTH_NAMES.includes(label)) return { month: String(MONTH_NAMES.indexOf(label) + 1) };
  const patterns = [
    /^(?<year>\d{4})-(?<month>0[1-9]|1[0-2])$/,
    /^(?<month>0?[1-9]|1[0-2])月$/,
    /^(?:(?<year>\d{4})-?)?Q(?<quarter>[1-4])$/,
  ];
  return patterns.map((pattern) => pattern.exec(label)).find(Boolean)?.groups ?? {};
}

/** With or without Markdown escapes, and not as part of a longer word, number or date. */
function patternOf(spelling: string): string {
  const body = spelling.replace(/[!-/:-@[-`{-~]/g, '\\\\?\\$&');
  const isPartOfYear = /^(?:\d\d?月|[一二三四五六七八九十]+月|第?.季度|q\d)$/.test(spelling);
  const before = isPartOfYear
    ? '(?<![a-z\\d十第]|\\d ?年 ?第?)'
    : /^\w/.test(spelling)
      ? '(?<![a-z\\d])'
      : '';
  return before + body + (/\w$/.test(spelling) ? '(?![a-z\\d]|[.,-]\\d)' : '');
}

/** One character, such as 中 or "A", and words such as "No", are labels only when they stand apart. */
function isEverydayWord(written: string, text: string, start: number): boolean {
  if (!/^(?:(?![男女])\p{Script=Han}|A|I|No|On|In|(?!male)[a-z]{1,4})$/u.test(written)) return false;
  const end = start + written.length;
  return /\p{L}/u.test(text[start - 1] ?? '') || /^ ?\p{L}/u.test(text.slice(end, end + 2));
}
