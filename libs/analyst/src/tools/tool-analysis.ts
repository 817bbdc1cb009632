import type { Analysis } from '../analyst.contract.js';
import { finishAnalysis } from '../finish-analysis.js';
import type { ToolCall } from '../tools.contract.js';
import type { Workbench } from '../workbench.js';
import { readingNotes } from './reading-notes.js';
import { runToolStep } from './toolbox.js';

/** Ends an analysis with one tool's reply as its report. */
export async function toolAnalysis(call: ToolCall, bench: Workbench): Promise<Analysis> {
  const reply = await runToolStep(call, bench);
  const draft = { reply, answered: true, figures: await bench.check(reply), remarks: readingNotes(bench) };
  return finishAnalysis(bench, draft, 'rules');
}
