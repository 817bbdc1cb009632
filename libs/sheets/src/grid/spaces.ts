/** What `String.trim` removes, by code point. */
const IS_SPACE = new Uint8Array(0x10000).fill(1, 0x2000, 0x200b);
for (const space of '\t\n\v\f\r \u00a0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff') {
  IS_SPACE[space.charCodeAt(0)] = 1;
}

/** The bytes that the UTF-8 of those characters starts with. */
const STARTS_SPACE = new Uint8Array(256).fill(1, 0x09, 0x0e).fill(1, 0xe1, 0xe4);
for (const lead of [0x20, 0xc2, 0xef]) STARTS_SPACE[lead] = 1;

/** A quick test that is false for nearly every text with no space around it. The text must not be empty. */
export function mayNeedTrimming(bytes: Uint8Array, start: number, end: number): boolean {
  const last = bytes[end - 1]!;
  const inLast = last < 0x80 ? last : bytes[bytes[end - 2]! >= 0xc0 ? end - 2 : end - 3]!;
  return (STARTS_SPACE[bytes[start]!]! | STARTS_SPACE[inLast]!) === 1;
}

export function skipSpaces(bytes: Uint8Array, from: number, to: number): number {
  let at = from;
  while (at < to && isSpaceAt(bytes, at)) at += bytes[at]! < 0x80 ? 1 : bytes[at]! < 0xe0 ? 2 : 3;
  return at;
}

/** The text must hold something other than spaces. */
export function skipSpacesBack(bytes: Uint8Array, to: number): number {
  for (let end = to; ;) {
    let last = end - 1;
    while ((bytes[last]! & 0xc0) === 0x80) last--;
    if (!isSpaceAt(bytes, last)) return end;
    end = last;
  }
}

function isSpaceAt(bytes: Uint8Array, at: number): boolean {
  const lead = bytes[at]!;
  if (lead < 0x80) return IS_SPACE[lead] === 1;
  const second = bytes[at + 1]! & 0x3f;
  if (lead < 0xe0) return IS_SPACE[((lead & 0x1f) << 6) | second] === 1;
  return lead < 0xf0 && IS_SPACE[((lead & 0x0f) << 12) | (second << 6) | (bytes[at + 2]! & 0x3f)] === 1;
}
