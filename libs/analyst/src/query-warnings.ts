import type { QueryResult } from '@app/compute';
import type { Language, Phrase } from '@app/core';

const mixed = (column: string, [one, other]: string[]): Phrase => ({
  en: `Warning: ${column} mixes values in ${one} and in ${other}. Convert them to one unit, or keep them in separate columns.`,
  zh: `警告：${column} 混用了 ${one} 和 ${other} 两种单位。请先换算成同一单位，或分列显示。`,
});

export function warningsOf({ columns, origins }: QueryResult, language: Language): string[] {
  return origins.flatMap(({ mixedUnits }, at) =>
    mixedUnits ? mixed(columns[at]!, mixedUnits)[language] : [],
  );
}
