const GROUP = '[\\d千百十零]+';
const COMPOUND = new RegExp(`^(?:(${GROUP})[亿億])?(?:(${GROUP})[万萬])?(${GROUP})?$`);
const BELOW_10_000 = /^零?(?:(\d)千)?零?(?:(\d)百)?零?(?:(\d)十)?(\d{1,4})?$/;
/** `1万2` is 12,000 in Chinese and 10,002 in Japanese. */
const CLIPPED = /[亿億万萬千百]\d$|[千百]\d[万萬亿億]/;

/** The whole number that `1万2千` or `3亿5000万` spells. */
export function readCompound(text: string): number | undefined {
  const groups = CLIPPED.test(text) ? undefined : COMPOUND.exec(text)?.slice(1);
  const value = groups?.reduce((sum, group = '') => sum * 10_000 + valueOf(group), 0);
  return value || undefined;
}

function valueOf(group: string): number {
  const match = BELOW_10_000.exec(group);
  if (!match) return NaN;
  const [, thousands = 0, hundreds = 0, tens = 0, rest = 0] = match;
  return Number(thousands) * 1000 + Number(hundreds) * 100 + Number(tens) * 10 + Number(rest);
}
