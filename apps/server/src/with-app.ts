import type { Settings } from '@app/config';
import type { INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { AppModule } from './app.module.js';
import { JsonLogger } from './logger.js';

/** Runs a command on the application's services, with no server. */
export async function withApp<Result>(
  settings: Settings,
  command: (app: INestApplicationContext) => Promise<Result>,
): Promise<Result> {
  const app = await NestFactory.createApplicationContext(AppModule.with(settings), {
    logger: new JsonLogger(settings),
    abortOnError: false,
  });
  try {
    return await command(app);
  } finally {
    await app.close();
  }
}
