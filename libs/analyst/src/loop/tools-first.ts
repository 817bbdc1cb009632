import { cutObservation } from '../observation.js';
import type { ToolCall } from '../tools.contract.js';
import { callsByKeywords, runTool } from '../tools/toolbox.js';
import type { Workbench } from '../workbench.js';

/** Runs the tools that the question's keywords call for, and returns what the model is to be told of them. */
export async function runToolsFirst(bench: Workbench): Promise<string[]> {
  const findings: string[] = [];
  for (const call of callsByKeywords(bench.question, bench.catalog)) {
    const code = JSON.stringify(call);
    const observation = await bench.step({ action: 'TOOL', turn: 0, thought: null, code }, () =>
      observeTool(call, bench),
    );
    findings.push(`${code}\n${observation}`);
  }
  return findings;
}

export async function observeTool(call: ToolCall, bench: Workbench): Promise<string> {
  return cutObservation(await bench.attempt(() => runTool(call, bench)), bench.task.language);
}
