import { SqlRunner, type WhyUnknown } from '@app/compute';
import { type Language, notFound, type Phrase } from '@app/core';
import { Injectable } from '@nestjs/common';
import { AnalysisRecords } from '../analysis-records.service.js';
import type { FigureTrace } from '../results.contract.js';

const SHOWN_ROWS = 1000;

const NO_SOURCE: Record<WhyUnknown | 'no_result' | 'python' | 'purged', Phrase> = {
  purged: {
    en: 'A file of this analysis was deleted and has since been removed for good, so its rows cannot be shown.',
    zh: '该分析所用的文件已被删除并永久清除，无法显示源数据行。',
  },
  no_result: { en: 'No computed result holds this figure.', zh: '计算结果中没有这个数字。' },
  python: {
    en: 'This figure was computed in Python, where rows cannot be followed.',
    zh: '该数字由 Python 算出，无法追溯到源数据行。',
  },
  combined: {
    en: 'This figure sets a single row against other rows, which are not followed. Its code shows how it was computed.',
    zh: '该数字由单独一行与其他行的值共同算出，无法逐行追溯，计算方法见代码。',
  },
  several_tables: { en: 'This figure comes from more than one table.', zh: '该数字来自不止一张表。' },
  repeated: {
    en: 'The query counts some rows more than once, so the stored rows would not add up to this figure.',
    zh: '查询重复计入了部分行，源数据行与该数字对不上。',
  },
  ambiguous: {
    en: 'The result has several identical rows, so it is not known which of them this figure is from.',
    zh: '结果中有多行完全相同，无法确定该数字出自哪一行。',
  },
  not_repeatable: {
    en: 'Run again, the query did not give this row, so its source rows are not known.',
    zh: '重新执行查询没有得到这一行，无法确定其源数据行。',
  },
  too_large: {
    en: "Following this figure's rows takes more time or memory than a query may use.",
    zh: '追溯该数字所需的时间或内存超过了查询上限。',
  },
  not_followed: {
    en: 'The exact rows behind this figure cannot be told from this query. Its code shows how it was computed.',
    zh: '无法从该查询确定这个数字对应的确切数据行，计算方法见代码。',
  },
};

@Injectable()
export class FigureTraces {
  constructor(
    private readonly records: AnalysisRecords,
    private readonly runner: SqlRunner,
  ) {}

  async trace(userId: number, taskId: string, index: number, language: Language): Promise<FigureTrace> {
    const { analysis, catalog } = await this.records.find({ userId }, taskId);
    const figure = analysis.figures[index];
    if (!figure) throw notFound({ en: 'The figure', zh: '该数字' });
    const result = analysis.results.find(({ id }) => id === figure.result) ?? null;
    const without = (why: keyof typeof NO_SOURCE): FigureTrace => ({
      figure,
      result,
      source: null,
      note: NO_SOURCE[why][language],
    });
    if (!result) return without('no_result');
    if (result.language === 'python') return without('python');
    if (catalog instanceof Error) return without('purged');

    const cell =
      figure.row === undefined
        ? { cells: [result.row_count], column: 'row_count' as const }
        : { cells: result.rows[figure.row]!, column: result.columns.indexOf(figure.column!) };
    const found = await this.runner.sourcesOf({
      sql: result.code,
      tables: catalog.queryTables,
      maxRows: SHOWN_ROWS,
      ...cell,
    });
    if ('unknown' in found) return without(found.unknown);

    const { columns, parts } = catalog.named(found.table);
    const source = {
      table: found.table,
      columns: columns.map(({ name }) => name),
      units: columns.map(({ unit }) => unit ?? null),
      rows: found.rows.map(({ part, row, cells }) => ({
        file: parts[part]!.fileName,
        sheet: parts[part]!.sheet,
        row,
        cells,
      })),
      row_count: found.count,
    };
    return { figure, result, source, note: null };
  }
}
