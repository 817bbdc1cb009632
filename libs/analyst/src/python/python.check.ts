import { PythonRunner } from '@app/compute';
import { Settings } from '@app/config';
import { type Check, CheckRegistry, type Finding } from '@app/core';
import { Injectable } from '@nestjs/common';

@Injectable()
export class PythonCheck implements Check {
  readonly name = 'python';
  readonly title = { en: 'Python sandbox', zh: 'Python 沙箱' };

  constructor(
    registry: CheckRegistry,
    private readonly settings: Settings,
    private readonly runner: PythonRunner,
  ) {
    registry.register(this);
  }

  /** Atrium works without Python, so its absence is no failure. */
  async *run(): AsyncIterable<Finding> {
    const reason = await this.runner.whyOff();
    yield reason
      ? { status: this.settings.sandbox.python === 'off' ? 'skipped' : 'warning', text: reason }
      : { status: 'ok', text: { en: 'The sandbox passed its self-test.', zh: '沙箱已通过自检。' } };
  }
}
