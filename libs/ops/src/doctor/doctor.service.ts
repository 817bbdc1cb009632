import { AppError, type Check, CheckRegistry, type Finding, type Language } from '@app/core';
import { Injectable, Logger } from '@nestjs/common';
import type { CheckResult } from '../ops.contract.js';

@Injectable()
export class Doctor {
  private readonly logger = new Logger(Doctor.name);

  constructor(private readonly registry: CheckRegistry) {}

  examine(): Promise<CheckResult[]> {
    return Promise.all(this.registry.all().map((check) => this.run(check, 'en')));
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
