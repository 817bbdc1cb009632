import { AppError, CheckRegistry, type Finding } from '@app/core';
import { Injectable, Logger } from '@nestjs/common';

export interface Diagnosis {
  /** False if anything failed. A warning is no failure. */
  ok: boolean;
  checks: { name: string; findings: Finding[] }[];
}

@Injectable()
export class Doctor {
  private readonly logger = new Logger(Doctor.name);

  constructor(private readonly registry: CheckRegistry) {}

  async examine(): Promise<Diagnosis> {
    const checks = await Promise.all(
      this.registry
        .all()
        .map(async (check) => ({ name: check.name, findings: await this.collect(check.run()) })),
    );
    return {
      ok: checks.every(({ findings }) => findings.every(({ status }) => status !== 'failed')),
      checks,
    };
  }

  private async collect(source: AsyncIterable<Finding>): Promise<Finding[]> {
    const findings: Finding[] = [];
    try {
      for await (const finding of source) findings.push(finding);
    } catch (error) {
      if (!(error instanceof AppError)) this.logger.error(error);
      findings.push({ status: 'failed', text: AppError.from(error).message });
    }
    return findings;
  }
}
