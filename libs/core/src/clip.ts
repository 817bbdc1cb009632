/** At most `length` UTF-16 units, `ending` included, and never half of a character. */
export function clip(text: string, length: number, ending = '…'): string {
  if (text.length <= length) return text;
  return text.slice(0, Math.max(0, length - ending.length)).replace(/[\uD800-\uDBFF]$/, '') + ending;
}
