import { clip } from '@app/core';
import { inspectFile } from '@app/files/inspect.entry.js';
import type { Column, Note, Reading, Table } from '@app/sheets/reading.contract.js';
import { temporaryFolder } from '../temporary-folder.js';
import { aboutFile, type OutputOptions, print, showProgress } from '../terminal.js';

export async function inspect(path: string, options: OutputOptions): Promise<void> {
  showProgress(`Reading ${path}`);
  print(await aboutFile(path, inspectFile(path, temporaryFolder())), options, describeReading);
}

function describeReading({ name, notes, tables }: Reading): string {
  return [[name, ...notes.map(describeNote)].join('\n'), ...tables.map(describeTable)].join('\n\n');
}

function describeTable({ name, sheet, range, rows, columns, notes }: Table): string {
  const heading = `${name}: sheet ${sheet}, ${range}, ${rows} rows`;
  return [heading, ...columns.map(describeColumn), ...notes.map(describeNote)].join('\n');
}

function describeColumn({ name, type, unit, nulls, distinct, min, max, sum }: Column): string {
  const short = (text: string | null): string => clip((text ?? '').replace(/\s+/g, ' '), 30);
  const facts = [
    unit ? `${type} in ${unit}` : type,
    `${distinct} distinct`,
    nulls > 0 && `${nulls} empty`,
    min !== null && `${short(min)} to ${short(max)}`,
    sum !== undefined && `sum ${sum}`,
  ];
  return `  ${name}: ${facts.filter(Boolean).join(', ')}`;
}

const describeNote = ({ text }: Note): string => `  Note: ${text}`;
