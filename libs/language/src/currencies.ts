// 元 comes last, since the names of other currencies end in it. A bare $ or ¥ is several currencies' sign.
const FAMILIES = {
  dollar: /\$|[美港][元币]|\b(?:USD|HKD|dollars?)\b/i,
  euro: /€|欧元|\b(?:EUR|euros?)\b/i,
  pound: /£|英镑|\bGBP\b/i,
  yuan: /[¥￥元]|人民币|\b(?:RMB|CNY|JPY|yuan|yen)\b/i,
};

/** Whether two units, such as 万元 and $, name currencies that cannot be the same one. */
export function currenciesDiffer(first = '', second = ''): boolean {
  const [one, other] = [first, second].map((unit) => Object.values(FAMILIES).find((sign) => sign.test(unit)));
  return one !== undefined && other !== undefined && one !== other;
}
