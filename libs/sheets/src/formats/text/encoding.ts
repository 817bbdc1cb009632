import { isUtf8 } from 'node:buffer';
import { note } from '../../notes.js';
import type { Encoding, ReadingNote } from '../../reading.contract.js';
import { unsupportedContent } from '../../refusals.js';
import { decode, likeliestEncoding, unmarkedUtf16 } from './guess-encoding.js';

const UTF8_MARK = 'efbbbf';
const MARKS: [string, Encoding][] = [
  [UTF8_MARK, 'utf-8'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
  ['84319533', 'gb18030'],
];
const NAMES: Record<Encoding, string> = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16LE',
  'utf-16be': 'UTF-16BE',
  gb18030: 'GB18030',
  big5: 'Big5',
  shift_jis: 'Shift-JIS',
  'windows-1252': 'Windows-1252',
};
const CTRL_Z = 0x1a;
const SAMPLE_LENGTH = 65_536;
const MAX_SHARE_OF_CONTROLS = 0.02;

interface Utf8Text {
  /** Valid, and without a byte-order mark. It may share its memory with the input. */
  utf8: Buffer;
  encoding: Encoding;
  notes: ReadingNote[];
}

/** A given encoding overrules both the file's mark and the guess. */
export function toUtf8(bytes: Buffer, given?: Encoding): Utf8Text {
  const stated = given ?? MARKS.find(([mark]) => startsWith(bytes, mark))?.[1];
  const known = stated ?? unmarkedUtf16(bytes);
  const content = known?.startsWith('utf-16') ? bytes : withoutPadding(bytes);
  if ((known ?? 'utf-8') === 'utf-8' && isUtf8(content)) {
    checkIsText(content, 'utf-8');
    return { utf8: withoutMark(content), encoding: 'utf-8', notes: [] };
  }

  const encoding = known ?? likeliestEncoding(content);
  checkIsText(content, encoding);
  const text = decode(content, encoding);
  const notes = [...(stated ? [] : [guessNote(encoding)]), ...brokenNotes(text, encoding)];
  return { utf8: withoutMark(withoutPadding(Buffer.from(text))), encoding, notes };
}

function startsWith(bytes: Buffer, hex: string): boolean {
  return bytes.toString('hex', 0, hex.length / 2) === hex;
}

function withoutMark(utf8: Buffer): Buffer {
  return utf8.subarray(startsWith(utf8, UTF8_MARK) ? UTF8_MARK.length / 2 : 0);
}

/** DOS programs end a file with Ctrl-Z, and some exports fill their last block with zeros. */
function withoutPadding(bytes: Buffer): Buffer {
  return bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0 && byte !== CTRL_Z) + 1);
}

function checkIsText(bytes: Buffer, encoding: Encoding): void {
  const sample = decode(bytes.subarray(0, SAMPLE_LENGTH), encoding).replace(/(?<!\0)\0+$/, '');
  const controls = sample.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  if (controls > Math.max(1, sample.length * MAX_SHARE_OF_CONTROLS)) {
    throw unsupportedContent({ en: 'unknown binary data', zh: '无法识别的二进制数据' });
  }
}

function guessNote(encoding: Encoding): ReadingNote {
  return note(
    'encoding',
    `The file does not state its encoding, and was read as ${NAMES[encoding]}. If its text looks garbled, choose another.`,
    `文件未标明编码，已按 ${NAMES[encoding]} 读取。如有乱码，请改选其他编码。`,
  );
}

function brokenNotes(text: string, encoding: Encoding): ReadingNote[] {
  const first = text.indexOf('\uFFFD');
  if (first < 0) return [];
  const [count, line] = [occurrences(text, /\uFFFD/g), occurrences(text.slice(0, first), /\r\n?|\n/g) + 1];
  const en = `Characters that are not valid ${NAMES[encoding]} were read as \uFFFD (${count}). The first is in line ${line}.`;
  const zh = `有 ${count} 个字符不是有效的 ${NAMES[encoding]} 编码，已读作 \uFFFD，第一处在第 ${line} 行。`;
  return [note('broken_characters', en, zh)];
}

function occurrences(text: string, pattern: RegExp): number {
  let count = 0;
  while (pattern.test(text)) count++;
  return count;
}
