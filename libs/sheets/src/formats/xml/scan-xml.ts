import { damaged } from '../../refusals.js';
import { XmlScanner } from './xml-scanner.js';

type Chunks = AsyncIterable<Buffer> | Buffer[];

const DECLARATION_BYTES = 100;
/** The scanner takes a tag for whole once another one starts. */
const CLOSING_CHUNK = Buffer.from('<');

/** Calls `readTags` for each chunk. It steps through the chunk's tags itself, which saves a call for each. */
export async function scanXml(chunks: Chunks, readTags: (xml: XmlScanner) => void): Promise<void> {
  const xml = new XmlScanner();
  for await (const chunk of asUtf8(chunks)) {
    xml.feed(chunk);
    readTags(xml);
  }
  xml.feed(CLOSING_CHUNK);
  readTags(xml);
  if (!xml.isComplete) throw damaged();
}

export function forEachTag(chunks: Chunks, visit: (tag: XmlScanner) => void): Promise<void> {
  return scanXml(chunks, (xml) => {
    while (xml.next()) visit(xml);
  });
}

async function* asUtf8(chunks: Chunks): AsyncGenerator<Buffer> {
  let head = Buffer.alloc(0);
  let convert: ((chunk: Buffer) => Buffer) | undefined;
  for await (const chunk of chunks) {
    if (convert) yield convert(chunk);
    else if ((head = Buffer.concat([head, chunk])).length >= DECLARATION_BYTES) {
      yield (convert = converter(head))(head);
    }
  }
  if (!convert) yield converter(head)(head);
}

function converter(head: Buffer): (chunk: Buffer) => Buffer {
  const decoder = new TextDecoder(encodingOf(head.toString('latin1', 0, DECLARATION_BYTES)));
  if (decoder.encoding === 'utf-8') return (chunk) => chunk;
  return (chunk) => Buffer.from(decoder.decode(chunk, { stream: true }));
}

function encodingOf(head: string): string {
  if (head.startsWith('\xFF\xFE') || head.startsWith('<\0')) return 'utf-16le';
  if (head.startsWith('\xFE\xFF') || head.startsWith('\0<')) return 'utf-16be';
  // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
  return /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(head)?.[1] ?? 'utf-8';
}
