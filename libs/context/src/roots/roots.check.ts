import { Settings } from '@app/config';
import { type Check, CheckRegistry, type Finding } from '@app/core';
import { Injectable } from '@nestjs/common';
import { noRoots } from './failures.js';
import { Roots } from './roots.service.js';

@Injectable()
export class RootsCheck implements Check {
  readonly name = 'context roots';

  constructor(
    registry: CheckRegistry,
    private readonly settings: Settings,
    private readonly roots: Roots,
  ) {
    registry.register(this);
  }

  async *run(): AsyncIterable<Finding> {
    if (!this.roots.areConfigured) {
      yield { status: 'skipped', text: noRoots().message };
      return;
    }
    await this.roots.refresh();
    for (const root of this.settings.contextRoots) {
      const { length } = this.roots.pathsUnder([this.roots.locate(root).path]);
      yield length > 0
        ? { status: 'ok', text: `Files in ${root} that are not ignored: ${length}.` }
        : { status: 'warning', text: `${root} is empty, unreadable or wholly ignored.` };
    }
  }
}
