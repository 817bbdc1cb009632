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

  /** Atrium works without Python, so its absence is a failure only where a service was named. */
  async *run(): AsyncIterable<Finding> {
    const reason = await this.runner.whyOff();
    const { python, socket } = this.settings.sandbox;
    const whenOff = socket ? 'failed' : 'warning';
    yield reason
      ? { status: python === 'off' ? 'skipped' : whenOff, text: reason }
      : { status: 'ok', text: { en: 'The sandbox passed its self-test.', zh: '沙箱已通过自检。' } };
  }
}
