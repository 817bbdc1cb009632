import { describe, expect, it } from '@jest/globals';
import { toUtf8 } from './encoding.js';

const characterTables = new Map<string, Map<string, number[]>>();

/** Node encodes only Unicode, so each character is looked up in what its decoder makes of every code. */
function encode(text: string, encoding: string) {
  if (encoding === 'utf-8') return Buffer.from(text);
  if (encoding === 'utf-16le') return Buffer.from(text, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  if (!characterTables.has(encoding)) {
    const decoder = new TextDecoder(encoding);
    const codes = Array.from({ length: 0x10000 }, (_, code) =>
      code > 0xff ? [code >> 8, code & 0xff] : [code],
    );
    const decoded = (code) => decoder.decode(Uint8Array.from(code), { stream: true }) + decoder.decode();
    const wanted = codes.filter((code) => code.length === 1 || code[0] > 0x80).reverse();
    characterTables.set(encoding, new Map(wanted.map((code) => [decoded(code), code])));
  }
  return Buffer.from([...text].flatMap((character) => characterTables.get(encoding)!.get(character)!));
}

function read(bytes: Buffer, given?) {
  const { utf8, encoding, notes } = toUtf8(bytes, given);
  return [utf8.toString(), encoding, ...notes.map(({ kind }) => kind)];
}

const GUESSED = [
  ['gb18030', '地区,金额\n华东,12\n'],
  ['gb18030', 'id,name\n1,王堃\n2,李喆\n'],
  ['gb18030', 'id,sex\n1,男\n2,女\n'],
  ['big5', '地區,金額\n臺北,12\n'],
  ['big5', '姓名|部門\n許功蓋|會計\n'],
  ['shift_jis', '地域,金額\n東京,12\n'],
  ['shift_jis', 'id,name\n1,ソフト\n2,ﾔﾏﾀﾞ ﾀﾛｳ\n'],
  ['windows-1252', 'Größe;Preis\nMüller;12 €\n'],
  ['windows-1252', 'cidade,nota\nSão João,“ação”\n'],
  ['windows-1252', 'item,price\npen,£12\n'],
];

describe('an encoding', () => {
  it.each(GUESSED)('is guessed as %s for %j, with a note', (encoding, text) => {
    expect(read(encode(text, encoding))).toEqual([text, encoding, 'encoding']);
  });

  it.each(GUESSED)('is guessed as %s for %j at the end of a long ASCII file', (encoding, text) => {
    const { utf8 } = toUtf8(Buffer.concat([Buffer.from('a,1\n'.repeat(300_000)), encode(text, encoding)]));
    expect(utf8.toString('utf8', 1_200_000)).toBe(text);
  });

  it.each(['utf-8', 'utf-16le', 'utf-16be'])('is %s with or without its mark', (encoding) => {
    const text = '姓名\t金额\r\n𠮷田\t12\r\n';
    expect(read(encode(`\ufeff${text}`, encoding))).toEqual([text, encoding]);
    expect(read(encode(text, encoding)).slice(0, 2)).toEqual([text, encoding]);
  });

  it('is what the user says, whatever would be guessed', () => {
    expect(read(Buffer.from('a,é'), 'windows-1252')).toEqual(['a,Ã©', 'windows-1252']);
  });

  it('reads the four-byte characters of GB18030, and its mark', () => {
    const bytes = Buffer.concat([
      Buffer.from('84319533', 'hex'),
      encode('姓名\n', 'gb18030'),
      Buffer.from('9534b235', 'hex'),
    ]);
    expect(read(bytes).slice(0, 2)).toEqual(['姓名\n𠮷', 'gb18030']);
  });

  it.each(['gb18030', 'big5', 'shift_jis', 'utf-16le'])(
    'keeps every character of a long file in %s',
    (encoding) => {
      const line = encoding === 'utf-16le' ? '大小😀,123\n' : '大小,12\n';
      const { utf8 } = toUtf8(Buffer.concat(Array(100_000).fill(encode(line, encoding))), encoding as any);
      expect(utf8.equals(Buffer.from(line.repeat(100_000)))).toBe(true);
    },
  );
});

describe('a flaw', () => {
  it('leaves UTF-8 as it is, and is noted with its line', () => {
    const { utf8, notes } = toUtf8(Buffer.from('地区,金额\r\n华东,12\r\n华南').subarray(0, -1));
    expect(utf8.toString()).toBe('地区,金额\r\n华东,12\r\n华\uFFFD');
    expect(notes.at(-1)!.text.en).toContain('(1). The first is in line 3.');
  });

  it('is no flaw when it only pads the end', () => {
    expect(read(Buffer.from('a,b\n1,2\n\x1a\0\0\0'))).toEqual(['a,b\n1,2\n', 'utf-8']);
  });

  it('throughout is refused as binary data', () => {
    const bytes = Buffer.from(Array.from({ length: 2000 }, (_, at) => (at * 37) % 251));
    expect(() => toUtf8(bytes)).toThrow('unknown binary data');
  });
});
