import { sqlName } from '@app/core';
import { formatNumber, formatPercent } from '../../markdown.js';
import { compose, counted, cutNote } from '../statistics/reply.js';
import { selectList } from '../statistics/select-list.js';
import { EXAMPLE_ROWS, examplesTable, type Subject } from './subject.js';

export async function duplicates({ bench, columns, isChosen, from }: Subject): Promise<string> {
  const { language } = bench.task;
  const names = columns.map(({ name }) => sqlName(name)).join(', ');
  const list = selectList(
    language,
    ['sum(copies) - count(*)', { en: 'Duplicate rows', zh: '重复行数' }],
    ['(sum(copies) - count(*)) / sum(copies)', { en: 'Share of rows', zh: '重复率' }],
  );
  const totals = await bench.query(
    `SELECT ${list}\nFROM (SELECT count(*) AS copies ${from}\nGROUP BY ${names})`,
    {
      title: { en: 'Number of duplicate rows', zh: '重复行数' }[language],
    },
  );
  // It runs even when there are none, so that a saved analysis lists those of the next file.
  const copies = sqlName({ en: 'Times it occurs', zh: '出现次数' }[language]);
  const repeated = await bench.query(
    `SELECT count(*) AS ${copies}, ${names}\n${from}\nGROUP BY ${names}\nHAVING count(*) > 1\nORDER BY 1 DESC, 2`,
    { title: { en: 'Rows that occur more than once', zh: '重复出现的行' }[language] },
  );

  const [extra, share] = totals.rows[0] as [number, number];
  const where = isChosen ? { en: 'the chosen columns', zh: '所选列' } : { en: 'every column', zh: '所有列' };
  const method = {
    en: `A duplicate equals an earlier row in ${where.en}; the earliest is not counted.`,
    zh: `重复行指${where.zh}都与前面某行相同的行，首次出现的不计入。`,
  };
  if (extra === 0)
    return compose(language, [{ en: '**No duplicate rows.**', zh: '**没有重复行**。' }, method]);
  const lead = {
    en: `**${counted(extra, 'duplicate row')}** (${formatPercent(share)}).`,
    zh: `有 **${formatNumber(extra)} 行重复**（${formatPercent(share)}）。`,
  };
  return compose(language, [lead, method], examplesTable(repeated), [cutNote(repeated, EXAMPLE_ROWS)]);
}
