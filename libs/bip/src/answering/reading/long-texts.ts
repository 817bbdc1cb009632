import { AppError } from '@app/core';
import type { Field, Row } from '../../nova/portal.js';
import type { Desk } from '../desk.js';
import type { Table } from '../table.js';
import { outOf } from '../wording.js';
import { inParallel } from './in-parallel.js';

/** Each costs the portal a request. */
const MAX_OPENED = 300;

/** Opens records one by one, for the long text that a list leaves out. */
export class LongTexts {
  readonly fields: Field[];
  private readonly listed: number;
  private wanted = 0;
  private tried = 0;
  private opened = 0;

  constructor(
    private readonly desk: Desk,
    private readonly table: Table,
  ) {
    this.fields = table.columns.flatMap(({ field }) => field ?? []);
    this.listed = this.fields.length;
  }

  async addTo(rows: Row[]): Promise<Row[]> {
    const [first, ...others] = rows;
    if (!first || this.listHasAll()) return rows;
    const sample = await this.open(first);
    if (this.listHasAll()) return rows;

    await this.desk.progress('fetch', {
      en: 'Opening the records for their full text',
      zh: '正在获取记录全文',
    });
    this.wanted += rows.length;
    return [sample, ...(await inParallel(others, this.desk.limits.concurrency, (row) => this.open(row)))];
  }

  reportGap(): void {
    if (this.opened >= this.wanted) return;
    const share = outOf(this.opened, this.wanted);
    const cause =
      this.wanted > MAX_OPENED
        ? {
            en: `At most ${MAX_OPENED} are opened for one question, so narrow it.`,
            zh: `每个问题最多打开 ${MAX_OPENED} 条，请缩小范围。`,
          }
        : { en: 'The portal did not send the others.', zh: '门户未能返回其余记录。' };
    this.desk.gaps.push({
      en: `The full text of only ${share.en} records was read. ${cause.en}`,
      zh: `只读取了 ${share.zh}记录的全文。${cause.zh}`,
    });
  }

  private listHasAll(): boolean {
    return this.opened > 0 && this.fields.length === this.listed;
  }

  private async open(row: Row): Promise<Row> {
    if (this.tried++ >= MAX_OPENED) return row;
    try {
      const detail = await this.desk.portal.detail(this.table.resource.key, row.id);
      const isNew = ({ name }: Field): boolean => !this.fields.some((field) => field.name === name);
      this.fields.push(...detail.fields.filter((field) => field.type.endsWith('text') && isNew(field)));
      this.opened++;
      return { ...row, cells: { ...detail.row.cells, ...row.cells } };
    } catch (error) {
      if (error instanceof AppError && ['forbidden', 'not_found', 'outside_failure'].includes(error.kind))
        return row;
      throw error;
    }
  }
}
