import { isAscii } from 'node:buffer';
import type { Encoding } from '../../reading.contract.js';

// Detectors built on character statistics need a few hundred bytes of prose, and a table may hold two words.
// So each encoding is charged for how surprising its reading is, in rough bits a character, and the cheapest wins.
const BITS = { ascii: 4, likely: 6, sign: 8, common: 12, rare: 17, odd: 20, invalid: 40 };
const INSIDE_LATIN_WORD = 3;

/** The first and last code of a block of characters, and what each of them costs. */
type Block = [first: number, last: number, bits: number];

// Each standard sorts its characters into signs, a common level and a rare level.
const GB2312_BLOCKS: Block[] = [
  [0xa1a1, 0xa3fe, BITS.common],
  [0xb0a1, 0xd7f9, BITS.common],
  [0xd8a1, 0xf7fe, BITS.rare],
];
const BIG5_BLOCKS: Block[] = [
  [0xa140, 0xa2fe, BITS.common + 1],
  [0xa440, 0xc67e, BITS.common + 1],
];
const SHIFT_JIS_BLOCKS: Block[] = [
  [0xa6, 0xdf, BITS.sign],
  [0x8140, 0x829a, BITS.common],
  [0x829f, 0x8396, BITS.sign],
  [0x889f, 0x9872, BITS.common],
];

const WESTERN_LETTER = /[À-ÖØ-öø-ÿŒœŠšŽž]/;
const WESTERN_SIGN = /[€£¥¢°§©®™µ²³¼½¾±×·ºª«»¿¡´‘’“”„–—…•\u00a0]/;
const LATIN_LETTER = /[A-Za-z]/;

const SAMPLE_PARTS = 64;
const PART_LENGTH = 512;
const UTF16_SAMPLE_LENGTH = 8192;
/** Below this, a byte is never part of a longer character in any of the encodings. */
const LOWEST_TRAIL_BYTE = 0x30;

/** What a character outside ASCII costs, given its neighbours. */
type Charge = (character: string, before: string, after: string) => number;

/** Bytes that are not valid become U+FFFD. */
export function decode(bytes: Uint8Array, encoding: Encoding): string {
  // Unless it streams, Node 20 decodes Windows-1252 as Latin-1 and loses the euro sign.
  const decoder = new TextDecoder(encoding);
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/** Digits, delimiters and line ends are ASCII in any language, so UTF-16 has zeros on one side of its pairs. */
export function unmarkedUtf16(bytes: Buffer): Encoding | undefined {
  const head = bytes.subarray(0, UTF16_SAMPLE_LENGTH);
  if (!head.includes(0)) return undefined;
  const asciiIn = (text: string): number => text.match(/[\t\n\r -~]/g)?.length ?? 0;
  const [little, big] = [decode(head, 'utf-16le'), decode(head, 'utf-16be')];
  const [encoding, text, other] =
    asciiIn(little) >= asciiIn(big)
      ? (['utf-16le', little, big] as const)
      : (['utf-16be', big, little] as const);
  // A stray zero in a file of single bytes makes one such pair, and leaves the other line ends unpaired.
  const keepsLines = asciiIn(text) * 2 > text.length || /[\n\r][^\0]/.test(text);
  const isOneSided = asciiIn(text) > Math.max(2 * asciiIn(other), text.length / 50, 1);
  return keepsLines && isOneSided ? encoding : undefined;
}

/** For bytes that are not valid UTF-8. They may still be UTF-8 with a flaw. */
export function likeliestEncoding(bytes: Buffer): Encoding {
  const sample = sampleOutsideAscii(bytes);
  // A tie goes to the earlier one.
  const charges: [Encoding, Charge][] = [
    ['utf-8', chargeUtf8],
    ['gb18030', chargeByBlocks('gb18030', GB2312_BLOCKS, 0xa1)],
    ['windows-1252', chargeWestern],
    ['big5', chargeByBlocks('big5', BIG5_BLOCKS, 0x40)],
    ['shift_jis', chargeByBlocks('shift_jis', SHIFT_JIS_BLOCKS, 0x40)],
  ];
  const costs = charges.map(([encoding, charge]) => costOf(decode(sample, encoding), charge));
  return charges[costs.indexOf(Math.min(...costs))]![0];
}

/** From each part of the file, the first stretch that is not ASCII, in whole characters. */
function sampleOutsideAscii(bytes: Buffer): Buffer {
  const step = Math.max(PART_LENGTH, Math.ceil(bytes.length / SAMPLE_PARTS));
  const stretches: Buffer[] = [];
  for (let from = 0; from < bytes.length;) {
    const part = bytes.subarray(from, from + step);
    if (!isAscii(part)) {
      const first = from + part.findIndex((byte) => byte >= 0x80);
      const stretch = bytes.subarray(Math.max(0, first - 1), boundary(bytes, first + PART_LENGTH));
      stretches.push(stretch);
    }
    from = boundary(bytes, from + step);
  }
  return Buffer.concat(stretches);
}

/** The next place where a character surely starts, if there is one nearby. */
function boundary(bytes: Buffer, from: number): number {
  return from + 1 + bytes.subarray(from, from + PART_LENGTH).findIndex((byte) => byte < LOWEST_TRAIL_BYTE);
}

function costOf(text: string, charge: Charge): number {
  let bits = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at]!;
    bits += character < '\x80' ? BITS.ascii : charge(character, text[at - 1] ?? '', text[at + 1] ?? '');
  }
  return bits;
}

/** Other encodings seldom form valid UTF-8 by chance, and then mostly in the scripts of its two-byte range. */
function chargeUtf8(character: string): number {
  if (character === '\uFFFD') return BITS.odd;
  return character > '\u017f' && character < '\u0800' ? BITS.common + 1 : BITS.likely;
}

/** Accents and signs stand among ASCII. A run of them is what other encodings look like. */
function chargeWestern(character: string, before: string): number {
  const isInRun = before >= '\x80';
  if (WESTERN_LETTER.test(character)) return isInRun ? BITS.common : BITS.likely;
  if (WESTERN_SIGN.test(character)) return isInRun && before !== '\u00a0' ? BITS.rare : BITS.sign - 1;
  return BITS.odd;
}

function chargeByBlocks(encoding: Encoding, blocks: Block[], lowestTrail: number): Charge {
  const costs = new Map<string, number>();
  for (const [first, last, bits] of blocks) {
    const codes: number[] = [];
    for (let code = first; code <= last; code++) {
      const [lead, trail] = [code >> 8, code & 0xff];
      if (lead === 0) codes.push(trail);
      else if (trail >= lowestTrail) codes.push(lead, trail, 0x20);
    }
    for (const character of decode(Uint8Array.from(codes), encoding)) costs.set(character, bits);
  }
  costs.set('\uFFFD', BITS.invalid);
  // "Größe" is valid GB18030 too, but its Chinese character would stand inside a word.
  return (character, before, after) =>
    (costs.get(character) ?? BITS.odd) +
    INSIDE_LATIN_WORD * (Number(LATIN_LETTER.test(before)) + Number(LATIN_LETTER.test(after)));
}
