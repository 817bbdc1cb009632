import { AppError, type Check, CheckRegistry, type Finding, type Language } from '@app/core';
import { Injectable, Logger } from '@nestjs/common';
import type { CheckResult } from './ops.contract.js';

export interface Diagnosis {
  /** False if anything failed. A warning is no failure. */
  ok: boolean;
  checks: CheckResult[];
}

@Injectable()
export class Doctor {
  private readonly logger = new Logger(Doctor.name);

  constructor(private readonly registry: CheckRegistry) {}

  async examine(): Promise<Diagnosis> {
    const checks = await Promise.all(this.registry.all().map((check) => this.run(check, 'en')));
    return {
      ok: checks.every(({ findings }) => findings.every(({ status }) => status !== 'failed')),
      checks,
    };
  }

  async run(check: Check, language: Language): Promise<CheckResult> {
    const findings: Finding[] = [];
    try {
      for await (const finding of check.run()) findings.push(finding);
    } catch (error) {
      if (!(error instanceof AppError)) this.logger.error(error);
      findings.push({ status: 'failed', text: AppError.from(error).text });
    }
    return {
      name: check.name,
      findings: findings.map(({ status, text }) => ({ status, text: text[language] })),
    };
  }
}
