const MULTIPLIERS: Record<string, number> = {
  '‰': 1e-3,
  '%': 1e-2,
  percent: 1e-2,
  'per cent': 1e-2,
  'percentage point': 1e-2,
  'percentage points': 1e-2,
  pp: 1e-2,
  个百分点: 1e-2,
  k: 1e3,
  thousand: 1e3,
  千: 1e3,
  万: 1e4,
  m: 1e6,
  mn: 1e6,
  million: 1e6,
  百万: 1e6,
  千万: 1e7,
  亿: 1e8,
  b: 1e9,
  bn: 1e9,
  billion: 1e9,
  trillion: 1e12,
  万亿: 1e12,
};

/** A pattern for the words and signs that scale the number before them. 千克 and 5 km are not among them. */
export const MULTIPLIER = `(?:${Object.keys(MULTIPLIERS)
  .sort((a, b) => b.length - a.length)
  .map((word) => (/[a-z]/.test(word) ? `${word}(?![a-z])` : word))
  .join('|')})(?<!千(?=[克米瓦卡]))`;

export function multiplierOf(word: string): number {
  return MULTIPLIERS[word.toLowerCase()] ?? 1;
}

const UNIT_IN_HEADER =
  /(万亿|千万|百万|万|亿|千)(?=[美欧港日]?元|[人件吨台股]?\s*(?:[)）\]]|$))|\b(thousand|million|billion)s?\b|[$¥€£] ?(k|mn?|bn?)\b|%/i;

/** What a 1 stands for under a header or unit such as 预算（万元）, "Sales in millions" or "Rate %". */
export function scaleOfHeader(header: string): number {
  if (/\bper\b|每/i.test(header)) return 1;
  const match = UNIT_IN_HEADER.exec(header.normalize('NFKC'));
  return match ? multiplierOf(match[1] ?? match[2] ?? match[3] ?? '%') : 1;
}
