import { type Check, CheckRegistry, type Finding } from '@app/core';
import { Injectable } from '@nestjs/common';
import { OutsideDatabases } from './outside-databases.service.js';

@Injectable()
export class DatabasesCheck implements Check {
  readonly name = 'context databases';
  readonly title = { en: 'Context databases', zh: '上下文数据库' };

  constructor(
    registry: CheckRegistry,
    private readonly databases: OutsideDatabases,
  ) {
    registry.register(this);
  }

  async *run(): AsyncIterable<Finding> {
    const looks = await this.databases.lookAgain();
    if (looks.length === 0) {
      const text = { en: 'CONTEXT_DATABASES lists no database.', zh: 'CONTEXT_DATABASES 未列出任何数据库。' };
      yield { status: 'skipped', text };
    }
    for (const look of looks) {
      const { name } = look;
      if ('failure' in look) {
        yield {
          status: 'failed',
          text: { en: `${name}: ${look.failure.en}`, zh: `${name}：${look.failure.zh}` },
        };
      } else {
        const { length } = look.description.tables;
        yield {
          status: 'ok',
          text: { en: `Tables and views in ${name}: ${length}.`, zh: `${name} 中有 ${length} 个表和视图。` },
        };
      }
    }
  }
}
