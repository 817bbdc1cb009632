import { isUtf8 } from 'node:buffer';
import { note } from '../notes.js';
import type { ReadingNote } from '../reading.contract.js';
import { damaged, unsupportedContent } from '../refusals.js';

const SAMPLE_LENGTH = 65_536;

interface Decoded {
  text: string;
  notes: ReadingNote[];
}

export function decodeText(bytes: Buffer): Decoded {
  const unicode = unicodeEncoding(bytes);
  const decoded = unicode ? { text: decode(bytes, unicode), notes: [] } : decodeLegacy(bytes);
  if (decoded.text === undefined) throw damaged();
  if (isBinary(decoded.text))
    throw unsupportedContent({ en: 'unknown binary data', zh: '无法识别的二进制数据' });
  // DOS programs end a file with Ctrl-Z.
  return {
    text: decoded.text.endsWith('\x1A') ? decoded.text.slice(0, -1) : decoded.text,
    notes: decoded.notes,
  };
}

function unicodeEncoding(bytes: Buffer): string | undefined {
  const head = bytes.toString('hex', 0, 4);
  if (/^(fffe|(?!00)..00..00)/.test(head)) return 'utf-16le';
  if (/^(feff|00(?!00)..00)/.test(head)) return 'utf-16be';
  return head.startsWith('efbbbf') || isUtf8(bytes) ? 'utf-8' : undefined;
}

function decodeLegacy(bytes: Buffer): Decoded {
  const chinese = decode(bytes, 'gb18030');
  if (chinese !== undefined && looksChinese(chinese, bytes))
    return { text: chinese, notes: [encodingNote('GB18030')] };
  // Unless it streams, Node 20 decodes Windows-1252 as Latin-1 and loses the euro sign.
  const western = new TextDecoder('windows-1252').decode(bytes, { stream: true });
  return { text: western, notes: [encodingNote('Windows-1252')] };
}

/** "Größe" and "°C" are valid GB18030 too, but give characters that stand inside a word or swallow a letter. */
function looksChinese(text: string, bytes: Buffer): boolean {
  const highBytes = bytes.reduce((count, byte) => count + (byte >> 7), 0);
  const wideCharacters = bytes.length - text.length;
  const insideWords = text.match(/(?<=[A-Za-z])\P{ASCII}(?=[A-Za-z])/gu)?.length ?? 0;
  return highBytes - insideWords > 1.5 * wideCharacters;
}

function decode(bytes: Buffer, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const controls = sample.match(/[^\P{Cc}\t\n\r]/gu)?.length ?? 0;
  return controls > Math.max(1, sample.length / 50);
}

function encodingNote(encoding: string): ReadingNote {
  return note(
    'encoding',
    `The file is not UTF-8, and was read as ${encoding}. If its text looks garbled, save it as UTF-8.`,
    `文件不是 UTF-8 编码，已按 ${encoding} 读取。如有乱码，请另存为 UTF-8。`,
  );
}
