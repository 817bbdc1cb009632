import { type Check, CheckRegistry, type Finding } from '@app/core';
import { Injectable } from '@nestjs/common';
import { OutsideDatabases } from './outside-databases.service.js';

@Injectable()
export class DatabasesCheck implements Check {
  readonly name = 'context databases';

  constructor(
    registry: CheckRegistry,
    private readonly databases: OutsideDatabases,
  ) {
    registry.register(this);
  }

  async *run(): AsyncIterable<Finding> {
    const looks = await this.databases.lookAgain();
    if (looks.length === 0) yield { status: 'skipped', text: 'CONTEXT_DATABASES lists no database.' };
    for (const look of looks) {
      yield 'failure' in look
        ? { status: 'failed', text: `${look.name}: ${look.failure.en}` }
        : { status: 'ok', text: `Tables and views in ${look.name}: ${look.description.tables.length}.` };
    }
  }
}
