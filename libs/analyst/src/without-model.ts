import type { Phrase } from '@app/core';
import type { Result } from './analyst.contract.js';
import { answerByRules } from './rules/answer-by-rules.js';
import type { Setting } from './rules/plan.js';
import type { ToolCall } from './tools.contract.js';
import { readingNotes } from './tools/reading-notes.js';
import { runToolStep } from './tools/toolbox.js';
import type { Draft, Workbench } from './workbench.js';

const NO_FILE: Phrase = {
  en: 'No file is chosen. Upload or choose an Excel or CSV file, then ask again.',
  zh: '尚未选择文件。请先上传或选择一个 Excel 或 CSV 文件，再提问。',
};

const CONNECT_A_MODEL: Phrase = {
  en: 'For other questions, connect a model: an admin sets `LLM_INTERNAL_BASE_URL` and `LLM_INTERNAL_MODEL` to an OpenAI-compatible server.',
  zh: '如需回答其他问题，请连接模型：由管理员把 `LLM_INTERNAL_BASE_URL` 和 `LLM_INTERNAL_MODEL` 设为兼容 OpenAI 的服务。',
};

/** Lets the rules answer, with the same steps, results and check as the model's answer has. */
export async function answerWithoutModel(bench: Workbench, activeTable: string | null): Promise<Draft> {
  const { question, catalog, task } = bench;
  const { language } = task;
  if (catalog.tables.length === 0)
    return { reply: NO_FILE[language], answered: false, figures: [], remarks: [] };

  const query = (sql: string, title: string): Promise<Result> => bench.queryStep(sql, title);
  const callTool = (call: ToolCall): Promise<string> => runToolStep(call, bench);

  const context = { ...settingOf(bench, activeTable), query, runTool: callTool, results: bench.results };
  const { reply, answered, reading } = await answerByRules(question, context);
  if (reading)
    return { reply, answered, figures: await bench.check(reply), remarks: [reading, ...readingNotes(bench)] };
  bench.charts.length = 0;
  return { reply, answered, figures: [], remarks: [CONNECT_A_MODEL[language]] };
}

export function settingOf(bench: Workbench, activeTable: string | null): Setting {
  const { catalog, task } = bench;
  return {
    catalog,
    activeTable: activeTable === null ? undefined : catalog.active,
    language: task.language,
    now: task.now,
    lookUp: (sql) => bench.lookUp(sql),
    ask: (key, form) => task.ask(key, form),
  };
}
