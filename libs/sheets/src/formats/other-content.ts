import type { Phrase } from '@app/core';

const WORD = { en: 'a Word document', zh: ' Word 文档' };
const POWERPOINT = { en: 'a PowerPoint presentation', zh: ' PowerPoint 演示文稿' };
const IMAGE = { en: 'an image', zh: '图片' };
const ARCHIVE = { en: 'a compressed archive', zh: '压缩包' };
const MEDIA = { en: 'sound or video', zh: '音频或视频' };

/** A file's first bytes, in hexadecimal. */
const SIGNATURES: [RegExp, Phrase][] = [
  [/^255044462d/, { en: 'a PDF document', zh: ' PDF 文档' }],
  [/^7b5c727466/, WORD],
  [/^(89504e47|ffd8ff|474946383[79]61|49492a00|4d4d002a|424d.{8}00000000|52494646.{8}57454250)/, IMAGE],
  [/^000000..66747970(68656963|61766966)/, IMAGE],
  [/^(1f8b|526172211a|377abcaf|fd377a585a|425a68..314159|28b52ffd)/, ARCHIVE],
  [/^(000000..66747970|4944330[234]|4f67675300|52494646.{8}(57415645|41564920))/, MEDIA],
  [/^(7f454c46|4d5a9000)/, { en: 'a program', zh: '可执行程序' }],
  [/^53514c69746520666f726d6174/, { en: 'an SQLite database', zh: ' SQLite 数据库' }],
  [/^5041523115/, { en: 'a Parquet file', zh: ' Parquet 文件' }],
];

const PARTS: [RegExp, Phrase][] = [
  [/^(word\/|worddocument$)/, WORD],
  [/^(ppt\/|powerpoint document$)/, POWERPOINT],
  [
    /^index\/document\.iwa$/,
    { en: 'a Numbers, Pages or Keynote file', zh: ' Numbers、Pages 或 Keynote 文件' },
  ],
  [/^__substg/, { en: 'an Outlook message', zh: ' Outlook 邮件' }],
];

export function contentBySignature(bytes: Buffer): Phrase | undefined {
  const head = bytes.toString('hex', 0, 16);
  return SIGNATURES.find(([signature]) => signature.test(head))?.[1];
}

/** What a zip or compound file that holds no workbook is, by the names of its parts in lower case. */
export function contentByParts(names: string[]): Phrase | undefined {
  return PARTS.find(([part]) => names.some((name) => part.test(name)))?.[1];
}
