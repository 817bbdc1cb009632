import { SqlRunner } from '@app/compute';
import { notFound, type Viewer } from '@app/core';
import { holdsPercentages } from '@app/sheets';
import { Injectable } from '@nestjs/common';
import type { RowPage, RowsWanted } from './files.contract.js';
import { Files, type OpenTable } from './files.service.js';
import { SOURCE_ROW } from './stored-reading.contract.js';

@Injectable()
export class TableRows {
  constructor(
    private readonly files: Files,
    private readonly runner: SqlRunner,
  ) {}

  async page(viewer: Viewer, id: number, wanted: RowsWanted): Promise<RowPage> {
    const { columns, notes, rows: rowCount, parquetPath } = await this.find(viewer, id, wanted);
    const names = [SOURCE_ROW, ...columns.map(({ name }) => name)];
    const table = {
      name: 'df',
      columns: names.map((name) => ({ name, scale: 1 })),
      parts: [{ parquetPath, cells: names.map((column) => ({ column })) }],
    };
    // DuckDB keeps a Parquet file's order, so a page needs no sort.
    const rows = await this.runner.read(`FROM df LIMIT ${wanted.limit} OFFSET ${wanted.offset}`, [table]);
    return {
      rows: rows.map(([row, ...cells]) => ({
        row: Number(row),
        cells: cells.map((cell) => (cell === null ? null : String(cell))),
      })),
      row_count: rowCount,
      percentages: columns.flatMap((column, at) => (holdsPercentages(column, notes) ? at : [])),
    };
  }

  private async find(viewer: Viewer, id: number, { table, version }: RowsWanted): Promise<OpenTable> {
    const latest = (await this.files.openLatest(viewer, [id]))[0]!;
    if (version && version > latest.version) throw notFound({ en: 'The version', zh: '该版本' });
    const file = version ? await this.files.openVersion(viewer.userId, { id, version }) : latest;
    const found = file.tables[table];
    if (!found) throw notFound({ en: 'The table', zh: '该表格' });
    return found;
  }
}
