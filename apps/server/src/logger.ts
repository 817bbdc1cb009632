import type { Settings } from '@app/config';
import { redact } from '@app/journal';
import type { LoggerService } from '@nestjs/common';
import { type Level, pino } from 'pino';

/** Nest's logger as JSON lines on standard error, which leaves standard output to a command's result. */
export function createLogger({ log: { level }, secrets }: Settings): LoggerService {
  const logger = pino(
    { level, base: undefined, timestamp: pino.stdTimeFunctions.isoTime },
    { write: (line) => process.stderr.write(line) },
  );
  // Only an error's stack is logged. Its other fields can hold a query's parameters or a request's headers.
  const at =
    (severity: Level) =>
    (message: unknown, ...rest: unknown[]): void => {
      const text = message instanceof Error ? (message.stack ?? message.message) : String(message);
      logger[severity]({ context: rest.at(-1) }, redact(text, secrets));
    };
  // Nest's `log` is its account of starting up.
  return { log: at('debug'), debug: at('debug'), warn: at('warn'), error: at('error'), fatal: at('fatal') };
}
