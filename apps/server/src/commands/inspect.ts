import { readFile } from 'node:fs/promises';
import { AppError, notFound, parseInput } from '@app/core';
import { inspectFile } from '@app/files/inspect.entry.js';
import type { Corrections } from '@app/sheets/reading.contract.js';
import { describeReading } from '../describe-reading.js';
import { temporaryFolder } from '../temporary-folder.js';
import { aboutFile, type OutputOptions, print, showProgress } from '../terminal.js';

export async function inspect(
  path: string,
  options: OutputOptions & { corrections?: string },
): Promise<void> {
  const corrections = options.corrections
    ? await aboutFile(options.corrections, loadCorrections(options.corrections))
    : { tables: [] };
  showProgress(`Reading ${path}`);
  print(await aboutFile(path, inspectFile(path, corrections, temporaryFolder())), options, describeReading);
}

async function loadCorrections(path: string): Promise<Corrections> {
  const { correctionsSchema } = await import('@app/sheets/reading.contract.js');
  const bytes = await readFile(path).catch(() => {
    throw notFound({ en: 'The file', zh: '该文件' });
  });
  // Unlike Buffer's own decoding, this drops the byte order mark that Notepad writes.
  return parseInput(correctionsSchema, parseJson(new TextDecoder().decode(bytes)));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    throw new AppError('bad_input', 'INVALID_INPUT', {
      en: `The file is not valid JSON: ${message}`,
      zh: `该文件不是有效的 JSON：${message}`,
    });
  }
}
