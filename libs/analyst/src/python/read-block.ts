import type { BlockOutput, PrintedTable, PrintSource, QueryTable } from '@app/compute';
import type { Language } from '@app/core';
import type { Evidence } from '@app/figures';
import { KEPT_ROWS, type Result } from '../analyst.contract.js';
import type { Chart } from '../charts.contract.js';
import { cutObservation, describeResult, MAX_OBSERVATION_LENGTH } from '../observation.js';
import { originOfText, originsOfTable } from './origins.js';
import { isFromData, labelsOf, type Line, type Printed, printedBy } from './printed.js';
import { WORDS } from './words.js';

const MAX_RESULT_LENGTH = 500_000;
const ROOM_FOR_NOTES = 400;
/** After these, or in a frame that the code built, the number of rows is the code's choice. */
const LIMITING = [
  'head',
  'tail',
  'nlargest',
  'nsmallest',
  'sample',
  'iloc',
  'describe',
  'DataFrame',
  'Series',
];

/** What the analysis has so far, and so what is left for this block. */
export interface Room {
  resultsSoFar: number;
  imagesLeft: number;
}

export interface Finding {
  result: Result;
  evidence: Evidence;
  /** How many of its rows the observation shows. */
  rowsShown: number;
}

export interface Block {
  observation: string;
  findings: Finding[];
  charts: Chart[];
}

interface Context extends Room {
  code: string;
  tables: QueryTable[];
  language: Language;
}

/** Each printed table becomes a result, and the lines that come from the data become one more. */
export function readBlock(
  output: BlockOutput,
  context: Context,
): { block: Block; longResults: Map<string, Result['rows']> } {
  const { language, imagesLeft, resultsSoFar } = context;
  const words = WORDS[language];
  const printed = printedBy(output);
  const lines = printed.filter((item) => 'text' in item);
  const room = shareRoom(printed);
  const findings: Finding[] = [];
  const longResults = new Map<string, Result['rows']>();
  const nextId = (): string => `r${resultsSoFar + findings.length + 1}`;
  const add = (finding: Finding, rows: Result['rows']): void => {
    findings.push(finding);
    if (finding.result.rows.length < finding.result.row_count) longResults.set(finding.result.id, rows);
  };

  const shown: string[] = [];
  const linesShown: Line[] = [];
  for (const item of printed) {
    if ('table' in item) {
      const found = tableFinding(nextId(), item.table, item.source, context);
      const { text, rowsShown } = describeResult(found.result, language, room.eachTable);
      add({ ...found, rowsShown }, item.table.rows);
      shown.push(text);
    } else if (room.text > 0) {
      shown.push(cutObservation(item.text, language, Math.max(room.text, 80)));
      linesShown.push(item);
      room.text -= item.text.length + 1;
    }
  }

  const computed = lines.filter(isFromData);
  if (computed.length > 0) {
    const rows = computed.map(({ text }) => [text]);
    const found = textFinding(nextId(), computed, output.textIsCut, context);
    add({ ...found, rowsShown: linesShown.filter(isFromData).length }, rows);
  }

  const charts = output.figures.slice(0, imagesLeft).map(({ title, png }): Chart => {
    return { type: 'image', title: title || words.figure, image: `data:image/png;base64,${png}` };
  });
  const leftOut = output.figuresLeftOut + output.figures.length - charts.length;
  const notes = [
    (output.textIsCut || linesShown.length < lines.length) && words.textCut,
    charts.length > 0 && words.drawn(charts.length),
    leftOut > 0 && words.figuresLeftOut(leftOut),
  ].filter(Boolean);
  const observation = [...shown, ...notes].join('\n') || words.nothing;
  return { block: { observation, findings, charts }, longResults };
}

/** Tables share what the text leaves, and the text takes half at most when there are tables. */
function shareRoom(printed: Printed[]): { text: number; eachTable: number } {
  const all = MAX_OBSERVATION_LENGTH - ROOM_FOR_NOTES;
  const tables = printed.filter((item) => 'table' in item).length;
  const wanted = printed.reduce((sum, item) => sum + ('text' in item ? item.text.length + 1 : 0), 0);
  const text = Math.min(wanted, tables > 0 ? all / 2 : all);
  return { text, eachTable: Math.floor((all - text) / Math.max(1, tables)) };
}

function tableFinding(
  id: string,
  table: PrintedTable,
  source: PrintSource,
  { code, tables, language }: Context,
): Omit<Finding, 'rowsShown'> {
  const words = WORDS[language];
  const { columns, columnCount, rows, rowCount } = table;
  const warnings = [
    ...(source.fromData ? [] : [words.notFromData]),
    ...(rows.length < rowCount ? [words.rowsKept(rows.length)] : []),
    ...(columns.length < columnCount ? [words.columnsKept(columns.length)] : []),
  ];
  const rowCountFromData = source.fromData && !source.words.some((word) => LIMITING.includes(word));
  const result = resultOf({ id, code, columns, rows, row_count: rowCount, warnings });
  const origins = originsOfTable(table, source, tables);
  return { result, evidence: { id, columns, rows: result.rows, rowCount, rowCountFromData, origins } };
}

function textFinding(
  id: string,
  lines: Line[],
  isCut: boolean,
  { code, tables, language }: Context,
): Omit<Finding, 'rowsShown'> {
  const words = WORDS[language];
  const columns = [words.output];
  const rows = lines.map(({ text }) => [text]);
  const origin = originOfText([...new Set(lines.flatMap(({ sources }) => sources))], tables);
  const labels = labelsOf(lines);
  const warnings = isCut ? [words.rowsKept(rows.length)] : [];
  const result = resultOf({ id, code, columns, rows, row_count: rows.length, warnings });
  // The check gets each line's label as a second column, to catch a number that is given for another.
  const evidence = {
    id,
    columns: [...columns, ...columns],
    rows: result.rows.map((cells, at) => [...cells, labels[at] ?? null]),
    rowCount: rows.length,
    rowCountFromData: false,
    origins: [origin, { ...origin, fromData: false }],
  };
  return { result, evidence };
}

/** States no units: a pandas column keeps its name whatever is done to its values. */
function resultOf(parts: Omit<Result, 'language' | 'units'>): Result {
  let length = 0;
  const rows = parts.rows
    .slice(0, KEPT_ROWS)
    .filter((row) => (length += JSON.stringify(row).length) <= MAX_RESULT_LENGTH);
  return { ...parts, language: 'python', units: parts.columns.map(() => null), rows };
}
