import { openWorkbook } from '@app/sheets/formats/open-workbook.js';
import type { Grid } from '@app/sheets/grid/grid.js';
import * as codePages from 'xlsx/dist/cpexcel.full.mjs';
import { textsOf } from './grids.js';

export async function firstGrid(content: Buffer | string) {
  return (await openWorkbook(Buffer.from(content), 'Data.xls')).grids[0];
}

/** Rows are parted by " / " and cells by "¦". */
export async function shown(content: Buffer | string) {
  return textsOf(await firstGrid(content))
    .map((cells) => cells.join('¦').replace(/¦+$/, ''))
    .join(' / ');
}

export const noteKinds = ({ notes }: Pick<Grid, 'notes'>) => notes.map(({ kind }) => kind);

export function encode(text: string, codePage: number) {
  return Buffer.from((codePages as any).utils.encode(codePage, text));
}
