import { AdminOnly } from '@app/accounts';
import { PythonRunner } from '@app/compute';
import type { Language } from '@app/core';
import { RequestLanguage, Returns } from '@app/http';
import { Controller, Get } from '@nestjs/common';
import { type PythonStatus, pythonStatusSchema } from '../python.contract.js';

@Controller('api')
export class PythonController {
  constructor(private readonly runner: PythonRunner) {}

  @Get('settings/python')
  @Returns(pythonStatusSchema.pick({ available: true }), 'Whether the analyst can run Python')
  async availability(): Promise<Pick<PythonStatus, 'available'>> {
    return { available: (await this.runner.whyOff()) === null };
  }

  @Get('admin/python')
  @AdminOnly()
  @Returns(pythonStatusSchema, 'Whether the analyst can run Python, and if not, why')
  async status(@RequestLanguage() language: Language): Promise<PythonStatus> {
    const reason = await this.runner.whyOff();
    return { available: reason === null, reason: reason?.[language] ?? null };
  }
}
