import { Logger, Module } from '@nestjs/common';
import { ElicitationAdapter, type ElicitationObserver } from './elicitation-adapter.js';

const logger = new Logger('Elicitation');
const toLog: ElicitationObserver = (event, details) => logger.warn(`${event} ${JSON.stringify(details)}`);

@Module({
  providers: [{ provide: ElicitationAdapter, useValue: new ElicitationAdapter(toLog) }],
  exports: [ElicitationAdapter],
})
export class ElicitationModule {}
