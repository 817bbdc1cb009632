import { AppError } from '@app/core';
import type { Cell } from '@app/figures';
import type { ChatMessage } from '@app/llm';
import { DateTime } from 'luxon';
import type { Source } from '../planning/plan.js';
import { askForRepair, askForSql, NO_QUERY, type Offered } from './compute.prompt.js';
import type { Computed, Desk, Draft } from './desk.js';
import { textOnly, withTable } from './markdown.js';
import { plain } from './plain-text.js';
import type { TaskModel } from './task-model.js';
import { conditionsOf, joined } from './wording.js';

const SQL_BLOCK = /```(?:sql|duckdb)?\s*([^]*?)```/i;

const UNANSWERABLE = {
  en: "The portal's records do not hold what this question needs.",
  zh: '门户的记录中没有回答该问题所需的内容。',
};

/** The model writes the query, and may mend it once. It never sees the result, and so words none of it. */
export async function compute(
  desk: Desk,
  model: TaskModel,
  question: string,
  sources: Source[],
): Promise<Draft> {
  const { task, site } = desk;
  const offered: Offered[] = [];
  for (const source of sources)
    offered.push({ table: await desk.fetch(source), narrowing: joined(conditionsOf(source)).en });
  await desk.progress('compute', { en: 'Writing a query over the records', zh: '正在编写查询' });

  const attempt = async (
    key: string,
    messages: ChatMessage[],
  ): Promise<Draft | { reply: string; fault: AppError }> => {
    const reply = await task.once(key, () => model.complete(messages));
    const sql = (SQL_BLOCK.exec(reply)?.[1] ?? reply).trim().replace(/;$/, '');
    if (sql.startsWith(NO_QUERY)) return textOnly(UNANSWERABLE[task.language], false);
    try {
      return present(desk, await desk.run(sql, (cells, columns) => recordLink(desk, cells, columns)));
    } catch (error) {
      if (error instanceof AppError && error.kind === 'bad_input') return { reply, fault: error };
      throw error;
    }
  };

  const today = DateTime.fromMillis(task.now, { zone: site.timeZone }).toFormat('cccc yyyy-MM-dd', {
    locale: 'en',
  });
  const messages = askForSql(question, offered, today);
  const first = await attempt('sql', messages);
  if (!('fault' in first)) return first;
  const second = await attempt('sql:repair', [
    ...messages,
    ...askForRepair(first.reply, first.fault.message),
  ]);
  if (!('fault' in second)) return second;

  desk.remarks.push(second.fault.text);
  const failed = {
    en: "The model's query failed twice, so there is no answer.",
    zh: '模型编写的查询两次都失败了，无法回答。',
  };
  return textOnly(failed[task.language], false);
}

/** A row is a record when it has the record's id and one of its texts. An id alone could be any table's. */
function recordLink({ tables, portal }: Desk, cells: Cell[], columns: string[]): string | null {
  const id = String(cells[columns.findIndex((name) => /^id$/i.test(name))]);
  const isShown = (cell: Cell): boolean => typeof cell === 'string' && cell !== id && cells.includes(cell);
  const [home, ...others] = tables.filter(({ rows }) =>
    rows.some((row) => row.id === id && Object.values(row.cells).some(isShown)),
  );
  return home && others.length === 0 ? portal.pageUrl(home.resource.key, id) : null;
}

function present(desk: Desk, computed: Computed): Draft {
  const { language } = desk.task;
  const labels = [...new Set(desk.tables.map(({ resource }) => `“${plain(resource.label)}”`))];
  const from = { en: labels.join(' and '), zh: labels.join('和') }[language];
  const { rowCount, rowCountFromData, origins, findings = [] } = computed;
  const seeksInVain = findings.some(({ kind }) => kind === 'no_value');
  const answered = origins.some(({ fromData }) => fromData) && !(seeksInVain && rowCount <= 1);
  if (rowCount === 0)
    return textOnly(
      { en: `No records in ${from} match.`, zh: `${from}中没有符合条件的记录。` }[language],
      answered,
    );

  const lead =
    rowCount > 1 && rowCountFromData
      ? { en: `**${rowCount}** rows, computed from ${from}:`, zh: `根据${from}算出 **${rowCount}** 行：` }
      : { en: `Computed from ${from}:`, zh: `根据${from}算出：` };
  return { ...withTable(desk, lead[language], computed), answered };
}
