import type { Phrase } from '@app/core';
import { Logger } from '@nestjs/common';
import { cutObservation } from '../observation.js';
import { understand } from '../rules/understand.js';
import type { Selection, ToolCall } from '../tools.contract.js';
import { callsByKeywords, runTool, TOOLS } from '../tools/toolbox.js';
import { settingOf } from '../without-model.js';
import type { Workbench } from '../workbench.js';

const FAILED: Phrase = { en: 'Error: the tool failed.', zh: '错误：工具运行失败。' };

/** Runs the tools that the question's keywords call for, and returns what the model is to be told of them. */
export async function runToolsFirst(bench: Workbench): Promise<string[]> {
  const findings: string[] = [];
  for (const call of await orElse([], firstCalls(bench), bench)) {
    const code = JSON.stringify(call);
    const observation = await bench.step({ action: 'TOOL', turn: 0, thought: null, code }, () =>
      orElse(FAILED[bench.task.language], observeTool(call, bench), bench),
    );
    findings.push(`${code}\n${observation}`);
  }
  bench.lastFailure = undefined;
  return findings;
}

/** Nobody asked for this work, and the model can answer without it. */
async function orElse<Value>(fallback: Value, work: Promise<Value>, { task }: Workbench): Promise<Value> {
  try {
    return await work;
  } catch (error) {
    if (task.signal.aborted) throw error;
    new Logger('Analyst').warn(`A keyword tool failed in task ${task.id}: ${String(error)}`);
    return fallback;
  }
}

export async function observeTool(call: ToolCall, bench: Workbench): Promise<string> {
  return cutObservation(await bench.attempt(() => runTool(call, bench)), bench.task.language);
}

/** The rules' reading of the whole question, where they have one, and otherwise each tool's guess. */
async function firstCalls(bench: Workbench): Promise<ToolCall[]> {
  const { question, catalog } = bench;
  const hasKeyword = TOOLS.some(({ keywords }) =>
    keywords.some((word) => question.toLowerCase().includes(word)),
  );
  if (!hasKeyword || !catalog.active) return [];

  // `df` counts as chosen only once the user has made it another table than the first.
  const setting = settingOf(bench, catalog.active === catalog.tables[0] ? null : catalog.active.name);
  // What is open to doubt is left to the model.
  const plan = await understand(question, { ...setting, ask: () => Promise.resolve({ action: 'decline' }) });
  if (!('why' in plan)) return plan.kind === 'tools' ? plan.calls : [];
  return callsByKeywords(question, catalog).filter(
    (call) => call.name !== 'chart' || honours(call, plan.filters ?? []),
  );
}

/** The user sees a guessed chart whatever the model makes of it, so it must not show other rows than were asked for. */
function honours({ input }: ToolCall, wanted: string[][]): boolean {
  const picked = (input as Partial<Selection>).filters?.flatMap(({ values }) => values) ?? [];
  return wanted.every((cells) => cells.some((cell) => picked.includes(cell)));
}
