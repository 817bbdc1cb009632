import type { Settings } from '@app/config';
import { clip, workContext } from '@app/core';
import type { EndedRequest } from '@app/http';
import { redact } from '@app/journal';
import type { EndedTask } from '@app/tasks';
import type { LoggerService } from '@nestjs/common';
import { type Level, type Logger, pino } from 'pino';
import { isMonitoring } from './monitoring-paths.js';

const MAX_PATH_LENGTH = 300;

/** JSON lines on standard error, which leaves standard output to a command's result. Nest logs through it. */
export class JsonLogger implements LoggerService {
  private readonly lines: Logger;
  private readonly secrets: string[];

  constructor({ log: { level }, secrets }: Settings) {
    this.secrets = secrets;
    this.lines = pino(
      { level, base: undefined, timestamp: pino.stdTimeFunctions.isoTime, mixin: idsOfTheWork },
      { write: (line) => process.stderr.write(line) },
    );
  }

  /** Nest's `log` is its account of starting up. */
  readonly log = this.at('debug');
  readonly debug = this.at('debug');
  readonly info = this.at('info');
  readonly warn = this.at('warn');
  readonly error = this.at('error');
  readonly fatal = this.at('fatal');

  request({ method, path, route, status, errorCode, durationMs }: EndedRequest): void {
    const fields = {
      context: 'Http',
      method,
      route,
      path: clip(redact(path, this.secrets), MAX_PATH_LENGTH),
      status,
      code: errorCode,
      duration_ms: Math.round(durationMs),
      address: workContext().address,
    };
    this.lines[isMonitoring(path) && status < 400 ? 'debug' : 'info'](fields, 'request');
  }

  task({ id, capability, status, errorCode, durationMs }: EndedTask): void {
    const fields = {
      context: 'Tasks',
      task_id: id,
      capability,
      status,
      code: errorCode,
      duration_ms: durationMs,
    };
    this.lines.info(fields, 'task');
  }

  /** Only an error's stack is logged. Its other fields can hold a query's parameters or a request's headers. */
  private at(severity: Level): (message: unknown, ...rest: unknown[]) => void {
    return (message, ...rest) => {
      const text = message instanceof Error ? (message.stack ?? message.message) : String(message);
      this.lines[severity]({ context: rest.at(-1) }, redact(text, this.secrets));
    };
  }
}

function idsOfTheWork(): object {
  const { requestId, taskId, userId } = workContext();
  return { request_id: requestId, task_id: taskId, user_id: userId };
}
