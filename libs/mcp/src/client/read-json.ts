const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LONG_DECIMAL = /^-?[\d.]{16,}$/;

/** Undefined if the text is not JSON. A number with more digits than JavaScript keeps becomes a string. */
export function readJson(text: string): unknown {
  try {
    // Refuses what is nested too deeply to store, and unclosed strings, which would take the scan quadratic time.
    JSON.stringify(JSON.parse(text));
    return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (isInexact(token) ? `"${token}"` : token)));
  } catch {
    return undefined;
  }
}

export function hasRoundedNumber(value: unknown): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === 'object' && value !== null && Object.values(value).some(hasRoundedNumber);
}

function isInexact(token: string): boolean {
  if (!LONG_DECIMAL.test(token)) return false;
  const number = Number(token);
  return String(number) !== token || Math.abs(number) > Number.MAX_SAFE_INTEGER;
}
