import { Settings } from '@app/config';
import { type Check, CheckRegistry, type Finding } from '@app/core';
import { Injectable } from '@nestjs/common';
import { noRoots } from './failures.js';
import { Roots } from './roots.service.js';

@Injectable()
export class RootsCheck implements Check {
  readonly name = 'context roots';
  readonly title = { en: 'Context roots', zh: '上下文根目录' };

  constructor(
    registry: CheckRegistry,
    private readonly settings: Settings,
    private readonly roots: Roots,
  ) {
    registry.register(this);
  }

  async *run(): AsyncIterable<Finding> {
    if (!this.roots.areConfigured) {
      yield { status: 'skipped', text: noRoots().text };
      return;
    }
    await this.roots.refresh();
    for (const root of this.settings.contextRoots) {
      const { length } = this.roots.pathsUnder([this.roots.locate(root).path]);
      yield length > 0
        ? {
            status: 'ok',
            text: {
              en: `Files in ${root} that are not ignored: ${length}.`,
              zh: `${root} 中未被忽略的文件有 ${length} 个。`,
            },
          }
        : {
            status: 'warning',
            text: {
              en: `${root} is empty, unreadable or wholly ignored.`,
              zh: `${root} 为空、无法读取或已全部被忽略。`,
            },
          };
    }
  }
}
