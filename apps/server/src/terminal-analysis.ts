import { basename } from 'node:path';
import { Users } from '@app/accounts';
import type { Analysis } from '@app/analyst/analyst.contract.js';
import { Settings } from '@app/config';
import type { Caller, Form, FormInput } from '@app/core';
import { Files } from '@app/files';
import { type NumberedEvent, Tasks, TaskWorker } from '@app/tasks';
import type { StartedTask } from '@app/tasks/tasks.contract.js';
import type { INestApplicationContext } from '@nestjs/common';
import { temporaryFolder } from './temporary-folder.js';
import { askAtTerminal } from './terminal-form.js';
import { aboutFile, type OutputOptions, print, showProgress } from './terminal.js';
import { withApp } from './with-app.js';

const MARKDOWN_ESCAPE = /\\([!-/:-@[-`{-~])/g;

export interface Terminal {
  app: INestApplicationContext;
  caller: Caller;
  fileIds: number[];
}

interface Work {
  start: (terminal: Terminal) => Promise<StartedTask>;
  /** Runs while the store is still there. */
  afterAnswer?: (terminal: Terminal, taskId: string) => Promise<void>;
}

/** Reads the files into a temporary store, follows the task that `start` makes, and prints its analysis. */
export async function analyseAtTerminal(
  paths: string[],
  options: OutputOptions,
  { start, afterAnswer }: Work,
): Promise<void> {
  const settings = Settings.load({ DATA_DIR: temporaryFolder(), DATABASE_URL: '' });
  await withApp(settings, async (app) => {
    const { id: userId } = await app.get(Users).add({ username: 'terminal' });
    const caller: Caller = { userId, language: 'en' };
    const terminal = { app, caller, fileIds: await addFiles(app.get(Files), caller, paths) };
    await app.get(TaskWorker).start();
    const { task_id } = await start(terminal);
    const analysis = await followToEnd(app.get(Tasks), caller, task_id);

    print(analysis, options, ({ reply }) => reply.replace(MARKDOWN_ESCAPE, '$1'));
    if (analysis.answered) return afterAnswer?.(terminal, task_id);
    console.error('atrium: the question was not answered; the reply says why.');
    process.exitCode = 1;
  });
}

async function addFiles(files: Files, caller: Caller, paths: string[]): Promise<number[]> {
  const ids: number[] = [];
  for (const path of paths) {
    showProgress(`Reading ${path}`);
    const file = await aboutFile(
      path,
      files.add(caller, { path, name: basename(path), internalOnly: false }),
    );
    ids.push(file.id);
  }
  return ids;
}

async function followToEnd(tasks: Tasks, caller: Caller, taskId: string): Promise<Analysis> {
  let shown = 0;
  const show = ({ number, event }: NumberedEvent): void => {
    if (number <= shown) return;
    shown = number;
    if (event.type === 'step') showProgress(`${event.turn}. ${event.action} ${event.text}`);
    else if (event.type === 'progress' || event.type === 'observation') showProgress(event.text);
  };
  for (;;) {
    const outcome = await tasks.outcome<Analysis>(caller, taskId, show);
    if (outcome.status === 'done') return outcome;
    await tasks.answer(caller, taskId, await replyTo(outcome.form));
  }
}

/** A script cannot be asked, and must not be kept waiting. */
async function replyTo(form: Form): Promise<FormInput> {
  const canAsk = process.stdin.isTTY && process.stderr.isTTY;
  return canAsk ? askAtTerminal(form, process.stdin, process.stderr) : { form_id: form.id, action: 'cancel' };
}
