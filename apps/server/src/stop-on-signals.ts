import { setTimeout as delay } from 'node:timers/promises';
import { Settings } from '@app/config';
import { Shutdown } from '@app/http';
import type { INestApplication } from '@nestjs/common';
import { JsonLogger } from './logger.js';

/** Closing waits for the database, which may be down. A task that is not handed back is found by its lease. */
const CLOSE_WITHIN_MS = 5000;

/** The first signal lets the requests under way finish, for a time. A second one ends that wait. */
export function stopOnSignals(app: INestApplication): void {
  const timeUp = new AbortController();
  const onSignal = (signal: NodeJS.Signals): void => {
    if (app.get(Shutdown).signal.aborted) timeUp.abort();
    else void stop(app, signal, timeUp);
  };
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
}

async function stop(app: INestApplication, signal: string, timeUp: AbortController): Promise<void> {
  const settings = app.get(Settings);
  const logger = new JsonLogger(settings);
  logger.info(`Shutting down on ${signal}`, 'Shutdown');

  setTimeout(() => timeUp.abort(), settings.shutdownGraceMs);
  const cutOff = await app.get(Shutdown).drain(timeUp.signal);
  if (cutOff > 0)
    logger.warn(`Requests cut off: ${cutOff}. Their tasks go on at the next worker.`, 'Shutdown');

  try {
    await Promise.race([app.close(), failAfter(CLOSE_WITHIN_MS)]);
    logger.info('Stopped', 'Shutdown');
  } catch (error) {
    logger.error(error, 'Shutdown');
    process.exitCode = 1;
  }
  process.stderr.write('', () => process.exit());
}

async function failAfter(ms: number): Promise<never> {
  await delay(ms);
  throw new Error(`Atrium did not close within ${ms / 1000} s`);
}
