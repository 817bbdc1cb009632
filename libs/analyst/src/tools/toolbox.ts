import { AppError, parseInput } from '@app/core';
import type { Catalog } from '../catalog.js';
import { ChartTool } from '../charts/chart.tool.js';
import { cutObservation } from '../observation.js';
import type { ToolCall } from '../tools.contract.js';
import type { Workbench } from '../workbench.js';
import { Profiler } from './profiler/profiler.tool.js';
import { Statistics } from './statistics/statistics.tool.js';
import type { Tool } from './tool.js';

export const TOOLS: Tool[] = [new Profiler(), new Statistics(), new ChartTool()];

export function runTool({ name, input }: ToolCall, bench: Workbench): Promise<string> {
  const tool = toolNamed(name, 'bad_input');
  return tool.execute(parseInput(tool.input, input), bench);
}

/** Runs a tool as the next step of an analysis with no model, and returns its whole reply. */
export async function runToolStep(call: ToolCall, bench: Workbench): Promise<string> {
  const step = {
    action: 'TOOL',
    turn: bench.steps.length + 1,
    thought: null,
    code: JSON.stringify(call),
  } as const;
  let reply = '';
  await bench.step(step, async () => {
    reply = await runTool(call, bench);
    return cutObservation(reply, bench.task.language);
  });
  return reply;
}

/** An unknown name is `not_found` in an address, and `bad_input` from a model, which can then try again. */
export function toolNamed(name: string, kind: 'bad_input' | 'not_found'): Tool {
  const tool = TOOLS.find((known) => known.name === name);
  if (tool) return tool;

  const names = TOOLS.map((known) => known.name).join(', ');
  throw new AppError(kind, 'UNKNOWN_TOOL', {
    en: `There is no tool ${name}. The tools are: ${names}.`,
    zh: `没有名为 ${name} 的工具。可用的工具：${names}。`,
  });
}

export function callsByKeywords(question: string, catalog: Catalog): ToolCall[] {
  const asked = question.toLowerCase();
  const names = [...new Set(catalog.names)]
    .map((name) => name.toLowerCase())
    .filter((name) => asked.includes(name));
  const holds = (keyword: string): boolean => {
    // A column called "Market share" asks for no shares, while one called "Year" leaves "year on year" alone.
    const text = names
      .filter((name) => name.includes(keyword))
      .reduce((rest, name) => rest.replaceAll(name, ' '), asked);
    return /^[a-z]/.test(keyword)
      ? new RegExp(`(?<![a-z])${keyword}s?(?![a-z])`).test(text)
      : text.includes(keyword);
  };

  return TOOLS.filter(({ keywords }) => keywords.some(holds)).flatMap((tool) => {
    const input = tool.guess(question, catalog);
    return input ? { name: tool.name, input: { ...input } } : [];
  });
}
