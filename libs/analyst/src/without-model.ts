import { type Phrase, sqlName } from '@app/core';
import type { Result } from './analyst.contract.js';
import { escapeMarkdown } from './markdown.js';
import { describeResult } from './observation.js';
import { answerByRules } from './rules/answer-by-rules.js';
import type { Draft, Workbench } from './workbench.js';

const NO_FILE: Phrase = {
  en: 'No file is chosen. Upload or choose an Excel or CSV file, then ask again.',
  zh: '尚未选择文件。请先上传或选择一个 Excel 或 CSV 文件，再提问。',
};

const CONNECT_A_MODEL: Phrase = {
  en: 'For other questions, connect a model: an admin sets `LLM_INTERNAL_BASE_URL` and `LLM_INTERNAL_MODEL` to an OpenAI-compatible server.',
  zh: '如需回答其他问题，请连接模型：由管理员把 `LLM_INTERNAL_BASE_URL` 和 `LLM_INTERNAL_MODEL` 设为兼容 OpenAI 的服务。',
};

const ABOUT_THE_FILE: Phrase = { en: 'How the file was read:', zh: '文件的读取情况：' };

/** Lets the rules answer, with the same steps, results and check as the model's answer has. */
export async function answerWithoutModel(bench: Workbench, activeTable: string | null): Promise<Draft> {
  const { question, catalog, task } = bench;
  const { language } = task;
  if (catalog.tables.length === 0)
    return { reply: NO_FILE[language], answered: false, figures: [], remarks: [] };

  const query = async (sql: string): Promise<Result> => {
    const step = { action: 'CODE' as const, turn: bench.steps.length + 1, thought: null, code: sql };
    await bench.step(step, async () => describeResult(await bench.query(sql), language).text);
    return bench.results.at(-1)!;
  };
  const { reply, answered } = await answerByRules(question, {
    tables: catalog.tables,
    activeTable,
    language,
    query,
  });
  if (!answered) return { reply, answered, figures: [], remarks: [CONNECT_A_MODEL[language]] };
  return { reply, answered, figures: await bench.check(reply), remarks: readingNotes(bench) };
}

/** A model weighs the reader's notes itself. The rules cannot, so the user gets them. */
function readingNotes({ catalog, results, task: { language } }: Workbench): string[] {
  const isUsed = (name: string): boolean => results.some(({ code }) => code.includes(sqlName(name)));
  const notes = catalog.tables
    .filter(({ name }) => isUsed(name))
    .flatMap((table) => table.notes.filter(({ columns }) => columns?.some(isUsed) ?? true))
    .map(({ text }) => `- ${escapeMarkdown(text[language])}`);
  return notes.length > 0 ? [[ABOUT_THE_FILE[language], ...notes].join('\n')] : [];
}
