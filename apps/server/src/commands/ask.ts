import { AnalyzeData } from '@app/analyst';
import { Tasks } from '@app/tasks';
import { analyseAtTerminal } from '../terminal-analysis.js';
import type { OutputOptions } from '../terminal.js';

export function ask(paths: string[], message: string, options: OutputOptions): Promise<void> {
  return analyseAtTerminal(paths, options, (app, caller, fileIds) =>
    app.get(Tasks).start(app.get(AnalyzeData), { message, file_ids: fileIds }, caller),
  );
}
