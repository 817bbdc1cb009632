import type { Language, Phrase } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import type { CatalogTable } from '../catalog.js';
import { addsUp, isLabel } from '../column-roles.js';
import { keyOf, tableNames } from './names.js';
import { isStatement } from './reading/values.js';

/** Questions that the rules can answer on `table`, about the `preferred` columns where those suit. */
export function exampleQuestions(
  table: CatalogTable,
  preferred: Column[],
  tables: CatalogTable[],
  language: Language,
): string[] {
  // A column with no header of its own is mostly a row number.
  const headed = table.columns.filter(({ name }) => !/^column_[A-Z]+$/.test(name));
  const columns = [...preferred, ...headed].filter(({ name, distinct }) => distinct > 0 && keyOf(name));
  const measure = columns.find((column) => column.type === 'number' && !isLabel(column));
  const labels = columns.filter((column) => column.type === 'text' || column.type === 'boolean');
  const group = labels.find((column) => preferred.includes(column) || column.distinct < table.rows);

  const questions: Phrase[] = [];
  if (measure && isStatement(table)) {
    const line = labels[0]?.samples?.[0];
    if (line) questions.push({ en: `What is ${line}`, zh: `${line}是多少` });
  } else if (measure) {
    const { en, zh } = addsUp(measure) ? { en: 'total', zh: '合计' } : { en: 'average', zh: '平均值' };
    questions.push({
      en: `What is the ${en} ${measure.name}${group ? ` by ${group.name}` : ''}`,
      zh: `${group ? `各${group.name}的` : ''}${measure.name}的${zh}是多少`,
    });
  }
  questions.push({
    en: `How many rows are there${group ? ` by ${group.name}` : ''}`,
    zh: `${group ? `每个${group.name}` : '一共'}有多少条记录`,
  });

  const source = tables.length > 1 ? ownName(table, tables) : '';
  return questions.map(({ en, zh }) =>
    language === 'en' ? `${en}${source && ` in ${source}`}?` : `${source && `${source}中，`}${zh}？`,
  );
}

/** The friendliest name that no other table has. */
function ownName(table: CatalogTable, tables: CatalogTable[]): string {
  const taken = tables.filter((other) => other !== table).flatMap((other) => tableNames(other).map(keyOf));
  return [table.sheet, table.fileName].find((name) => !taken.includes(keyOf(name))) ?? table.name;
}
