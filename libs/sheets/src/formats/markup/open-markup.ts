import { isUtf8 } from 'node:buffer';
import type { Workbook } from '../../grid/grid.js';
import type { Encoding, ReadingNote } from '../../reading.contract.js';
import { damaged, unsupportedContent } from '../../refusals.js';
import { toUtf8 } from '../text/encoding.js';

interface Decoded {
  text: string;
  encoding: string;
  notes: ReadingNote[];
}

const XML_2003 = /<(\w+:)?Workbook[\s>]/;
const HTML = /<(!doctype html|html|body|div|meta|td|th)[\s>]/i;
const DECLARED_CHARSET = /<(?:meta[^<>]*charset|\?xml[^<>]*encoding)\s*=\s*["']?([\w-]+)/i;

/** What business systems save as .xls: a web page, a web archive, or Excel's XML of 2003. */
export async function openMarkup(
  bytes: Buffer,
  head: string,
  name: string,
  chosen?: Encoding,
): Promise<Workbook> {
  const isWebArchive = /^\s*MIME/i.test(head);
  if (!isWebArchive && XML_2003.test(head)) return openXml2003(decode(bytes, chosen));

  const { text, encoding, notes } = decode(isWebArchive ? pagesOfWebArchive(bytes) : bytes, chosen);
  if (!HTML.test(text)) throw unsupportedContent({ en: 'an XML document', zh: ' XML 文档' });
  const { readHtmlTables } = await import('./html-tables.js');
  const grids = readHtmlTables(text, name);
  if (grids.length === 0) throw unsupportedContent({ en: 'a web page with no table', zh: '没有表格的网页' });
  return { format: 'html', reader: 'htmlparser2', encoding, grids, notes };
}

async function openXml2003({ text, encoding, notes }: Decoded): Promise<Workbook> {
  const { readXml2003 } = await import('./xml-2003.js');
  // This drops the declaration, whose encoding no longer holds, and any page that was sent after the file.
  const end = /<\/(\w+:)?Workbook\s*>/.exec(text);
  if (!end) throw damaged();
  const root = text.slice(text.search(XML_2003), end.index + end[0].length);
  return { format: 'xml', reader: 'atrium', encoding, grids: await readXml2003(Buffer.from(root)), notes };
}

/** Templates declare a charset that their data does not have, so valid UTF-8 outranks the declaration. */
function decode(bytes: Buffer, chosen?: Encoding): Decoded {
  const declared = chosen || isUtf8(bytes) ? undefined : decodeAsDeclared(bytes);
  if (declared) return declared;
  const { utf8, encoding, notes } = toUtf8(bytes, chosen);
  return { text: utf8.toString(), encoding, notes };
}

function decodeAsDeclared(bytes: Buffer): Decoded | undefined {
  const label = DECLARED_CHARSET.exec(bytes.toString('latin1', 0, 4096))?.[1];
  if (!label || /^utf/i.test(label)) return undefined;
  try {
    const decoder = new TextDecoder(/^gb/i.test(label) ? 'gb18030' : label, { fatal: true });
    // Unless it streams, Node 20 decodes Windows-1252 as Latin-1 and loses the euro sign.
    return { text: decoder.decode(bytes, { stream: true }), encoding: decoder.encoding, notes: [] };
  } catch {
    return undefined;
  }
}

/** The HTML parts of an MHTML file, one after another. Excel writes one for each sheet. */
function pagesOfWebArchive(bytes: Buffer): Buffer {
  const archive = bytes.toString('latin1');
  const boundary = /boundary="?([^"\r\n;]+)/i.exec(archive)?.[1];
  if (boundary && !archive.includes(`--${boundary}--`)) throw damaged();

  const pages = (boundary ? archive.split(`--${boundary}`) : [archive]).map((part) => {
    const bodyStart = part.search(/\n\r?\n/);
    const [headers, body] = [part.slice(0, bodyStart), part.slice(bodyStart)];
    if (!/^Content-Type:\s*text\/html/im.test(headers)) return Buffer.alloc(0);
    if (/Encoding:\s*base64/i.test(headers)) return Buffer.from(body, 'base64');
    return Buffer.from(/Encoding:\s*quoted-printable/i.test(headers) ? unquote(body) : body, 'latin1');
  });
  return Buffer.concat(pages);
}

function unquote(printable: string): string {
  return printable.replace(/=(?:\r?\n|([\dA-F]{2}))/gi, (_, hex?: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : '',
  );
}
