const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Libraries write an 18-digit id as a number, and only as text does it keep its last digits. */
export function exactNumber(text: string): number | undefined {
  const value = NUMBER.test(text) ? Number(text) : NaN;
  return (/^\d+$/.test(text) ? Number.isSafeInteger(value) : Number.isFinite(value)) ? value : undefined;
}
