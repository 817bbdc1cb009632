// Both work on the text, so that every digit stays exact.

export const withThousands = (decimal: string): string =>
  decimal.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));

export function asPercentage(fraction: string): string {
  const [, sign, whole, decimals = ''] = /^(-?)(\d+)(?:\.(\d+))?$/.exec(fraction) ?? [];
  if (!whole) return fraction;
  const hundreds = (whole + decimals.slice(0, 2).padEnd(2, '0')).replace(/^0+(?=\d)/, '');
  return `${sign}${hundreds}${decimals.length > 2 ? `.${decimals.slice(2)}` : ''}%`;
}
