import { CURRENCIES, Kind } from '../grid/kind.js';

/** What a cell's format says about the meaning of its number. A format that only rounds says nothing. */
export interface NumberFormat {
  meaning: 'number' | 'scaled' | 'date' | 'time' | 'duration' | 'code';
  /** For a cell that stays a number. */
  kind: number;
  /** Dates and times are rounded to this many milliseconds. */
  step: number;
  /** For a code: what is shown, with `DIGIT` for each digit. */
  pattern: string;
}

export const GENERAL: NumberFormat = { meaning: 'number', kind: Kind.Number, step: 1000, pattern: '' };

export const DIGIT = '\0';

/** First id, last id, and a format of the same meaning. From 27 on they are East Asian and Thai. */
const BUILT_IN: [number, number, string][] = [
  [9, 10, '0%'],
  [14, 17, 'y-m-d'],
  [18, 21, 'h:mm'],
  [22, 22, 'y-m-d'],
  [27, 31, 'y-m-d'],
  [32, 33, 'h:mm'],
  [34, 36, 'y-m-d'],
  [45, 45, 'mm:ss'],
  [46, 46, '[h]:mm'],
  [47, 47, 'mm:ss.0'],
  [50, 58, 'y-m-d'],
  [67, 68, '0%'],
  [71, 74, 'y-m-d'],
  [75, 76, 'h:mm'],
  [77, 77, 'y-m-d'],
  [78, 78, 'mm:ss'],
  [79, 79, '[h]:mm'],
  [80, 80, 'mm:ss.0'],
  [81, 81, 'y-m-d'],
];

/** In the order of `CURRENCIES`. HK$ and R$ are not the dollar that a bare sign is taken for. */
const CURRENCY_SPELLINGS = [/[¥￥]|CNY|RMB/, /(?<![A-Z])\$|US[$D]/, /€|EUR/, /[£￡]|GBP/];

const MAX_FORMAT_LENGTH = 255;
const TOKEN = /"[^"]*"|\[[^\]]*\]|[\\!_*].|General|G\/通用格式|Standard|E[+-]|./gis;

export function builtInFormat(id: number): NumberFormat {
  return parseNumberFormat(BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2] ?? '');
}

export function parseNumberFormat(format: string): NumberFormat {
  const all: string[] = format.slice(0, MAX_FORMAT_LENGTH).match(TOKEN) ?? [];
  const tokens = all.includes(';') ? all.slice(0, all.indexOf(';')) : all;
  const symbols = tokens.filter((token) => token.length === 1).join('');
  const shown = tokens.map(shownText).join('');
  const step = /s\.0/i.test(symbols) ? 1 : 1000;

  if (tokens.some((token) => /^\[(h+|m+|s+)\]$/i.test(token)))
    return { ...GENERAL, meaning: 'duration', step };
  // Letters beside digits, as in `0.0 days` or `0 USD`, are a unit that its writer did not quote.
  if (!/[0#?]/.test(symbols.replace(/s\.0+/i, 's'))) {
    if (/[yd]|e.*m|aaa/i.test(symbols)) return { ...GENERAL, meaning: 'date', step };
    if (/[hs]/i.test(symbols)) return { ...GENERAL, meaning: 'time', step };
    if (/m/i.test(symbols)) return { ...GENERAL, meaning: 'date', step };
  }
  if (symbols.includes('%')) return { ...GENERAL, kind: Kind.Percent };
  const currency = CURRENCIES.findIndex((_, index) => CURRENCY_SPELLINGS[index]?.test(shown));
  const kind = currency < 0 ? Kind.Number : Kind.Currency + currency;
  if (isScaling(symbols, shown)) return { ...GENERAL, meaning: 'scaled', kind };
  const isCode = currency < 0 && !/[#?.,]/.test(symbols) && isCodePattern(shown.trim());
  return isCode ? { ...GENERAL, meaning: 'code', pattern: shown.trim() } : { ...GENERAL, kind };
}

/** A last comma divides by a thousand. A point that is only text, as in `0"."0000`, moves the decimals. */
function isScaling(symbols: string, shown: string): boolean {
  const hasFalsePoint = !symbols.includes('.') && /^[^#\0]*[#,\0]+\.\0+[^\0]*$/.test(shown);
  return hasFalsePoint || /[0#?],(?![0#?])/.test(symbols);
}

function shownText(token: string): string {
  if (token === '0') return DIGIT;
  if (token.startsWith('"')) return token.slice(1, -1);
  if (token.startsWith('[')) return /^\[\$([^-\]]*)/.exec(token)?.[1] ?? '';
  if (/^[\\!]./s.test(token)) return token.slice(1);
  return token.length === 1 ? token : '';
}

/** `00000`, `"No."0000` and `000-0000` pad a code. `00"kg"` is an amount. */
function isCodePattern(pattern: string): boolean {
  const body = pattern.slice(Math.max(0, pattern.indexOf(DIGIT)));
  const hasUnit = body.split(DIGIT).filter(Boolean).length === 1 && !body.endsWith(DIGIT);
  return body.startsWith(DIGIT + DIGIT) && !hasUnit && !body.includes(',');
}
