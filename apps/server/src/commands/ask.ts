import { basename } from 'node:path';
import { Users } from '@app/accounts';
import { AnalyzeData } from '@app/analyst';
import type { Analysis } from '@app/analyst/analyst.contract.js';
import { Settings } from '@app/config';
import type { Caller } from '@app/core';
import { Files } from '@app/files';
import { Tasks, TaskWorker } from '@app/tasks';
import type { Outcome, TaskEvent } from '@app/tasks/tasks.contract.js';
import type { INestApplicationContext } from '@nestjs/common';
import { temporaryFolder } from '../temporary-folder.js';
import { aboutFile, type OutputOptions, print, showProgress } from '../terminal.js';
import { withApp } from '../with-app.js';

const MARKDOWN_ESCAPE = /\\([!-/:-@[-`{-~])/g;

export async function ask(paths: string[], question: string, options: OutputOptions): Promise<void> {
  const settings = Settings.load({ DATA_DIR: temporaryFolder(), DATABASE_URL: '' });
  const analysis = await withApp(settings, (app) => analyse(app, paths, question));

  print(analysis, options, ({ reply }) => reply.replace(MARKDOWN_ESCAPE, '$1'));
  if (!analysis.answered) {
    console.error('atrium: the question was not answered; the reply says why.');
    process.exitCode = 1;
  }
}

async function analyse(
  app: INestApplicationContext,
  paths: string[],
  message: string,
): Promise<Outcome<Analysis>> {
  const { id: userId } = await app.get(Users).add({ username: 'terminal' });
  const caller: Caller = { userId, language: 'en' };

  const fileIds: number[] = [];
  for (const path of paths) {
    showProgress(`Reading ${path}`);
    const file = await aboutFile(
      path,
      app.get(Files).add(caller, { path, name: basename(path), internalOnly: false }),
    );
    fileIds.push(file.id);
  }

  await app.get(TaskWorker).start();
  const tasks = app.get(Tasks);
  const { task_id } = await tasks.start(app.get(AnalyzeData), { message, file_ids: fileIds }, caller);
  return tasks.outcome<Analysis>(userId, task_id, showEvent);
}

function showEvent(event: TaskEvent): void {
  if (event.type === 'step') showProgress(`${event.turn}. ${event.action} ${event.text}`);
  else if (event.type === 'progress' || event.type === 'observation') showProgress(event.text);
}
