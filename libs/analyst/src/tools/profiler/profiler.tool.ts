import { sqlName } from '@app/core';
import type { Catalog } from '../../catalog.js';
import { whereSql } from '../../selection/filters.js';
import { findColumn, selectRows } from '../../selection/select.js';
import { type ProfilerInput, profilerInputSchema } from '../../tools.contract.js';
import { listed, quoted } from '../../wording.js';
import type { Workbench } from '../../workbench.js';
import { mentionsIn } from '../statistics/mentions.js';
import { compose, noRows, scopeText } from '../statistics/reply.js';
import type { Tool } from '../tool.js';
import { countCells, missingValues, overview, rowCountIn } from './columns.js';
import { duplicates } from './duplicates.js';
import { numberSummary, outlierRows, outliers, spreadsOf } from './numbers.js';
import { SHOWN_COLUMNS, type Subject } from './subject.js';

const KEYWORDS: [ProfilerInput['check'], string[]][] = [
  ['all', ['质量', '诊断', 'data quality', 'diagnose', 'diagnosis', 'profiling']],
  ['overview', ['概览', '概况', 'overview', 'profile']],
  ['missing', ['缺失', '空值', 'missing', 'null', 'blank', 'empty cell']],
  ['outliers', ['异常', '离群', 'outlier', 'anomaly', 'anomalies']],
  ['duplicates', ['重复', 'duplicate', 'duplicated']],
];

export class Profiler implements Tool<ProfilerInput> {
  readonly name = 'profiler';
  readonly description =
    'Data quality: an overview, missing values, outliers by the IQR rule, and duplicate rows. With "columns", duplicates are judged by those alone. Example: {"check": "outliers", "columns": ["Sales"]}';
  readonly keywords = KEYWORDS.flatMap(([, keywords]) => keywords);
  readonly input = profilerInputSchema;

  guess(question: string, catalog: Catalog): ProfilerInput | undefined {
    const [mentions] = mentionsIn(question, catalog);
    if (!mentions) return undefined;
    const { table, named, words } = mentions;
    const asked = KEYWORDS.filter(([, keywords]) => keywords.some((keyword) => words.includes(keyword)));
    const check = asked.length === 1 ? asked[0]![0] : 'all';
    const columns = check !== 'all' && named.length > 0 ? named.map(({ name }) => name) : undefined;
    return { table: table.name, filters: [], check, columns };
  }

  async execute(input: ProfilerInput, bench: Workbench): Promise<string> {
    const { language } = bench.task;
    const { check } = input;
    const subject = subjectOf(input, bench);
    const counts = await countCells(subject, check === 'all' || check === 'overview');
    if (counts.row_count === 0) throw noRows(subject.conditions, counts);

    const sections = {
      overview: async () => [overview(counts, subject), numberSummary(await spreadsOf(subject), subject)],
      missing: () => [missingValues(counts, language)],
      outliers: async () => [outliers(await spreadsOf(subject), subject, false), await outlierRows(subject)],
      duplicates: async () => [await duplicates(subject)],
      // The faults come first, since a long reply is cut for the model.
      all: async () => [
        missingValues(counts, language),
        await duplicates(subject),
        outliers(await spreadsOf(subject), subject, true),
        overview(counts, subject),
      ],
    };
    const blocks = await sections[check]();

    const scope = scopeText(subject, rowCountIn(counts));
    const names = subject.columns.slice(0, SHOWN_COLUMNS).map(({ name }) => quoted(name));
    if (subject.columns.length > SHOWN_COLUMNS) names.push('…');
    const chosen = subject.isChosen ? listed(names, language) : '';
    return compose(language, ...blocks, [
      {
        en: `Checked: ${chosen && `${chosen} in `}${scope.en}.`,
        zh: `检查范围：${scope.zh}${chosen && `，仅${chosen}`}。`,
      },
    ]);
  }
}

function subjectOf(input: ProfilerInput, bench: Workbench): Subject {
  const { table, conditions } = selectRows(input, bench.catalog);
  const chosen = [...new Set(input.columns?.map((name) => findColumn(name, table.columns)))];
  return {
    bench,
    table,
    conditions,
    columns: chosen.length > 0 ? chosen : table.columns,
    isChosen: chosen.length > 0,
    from: `FROM ${sqlName(table.name)}${whereSql(conditions)}`,
  };
}
