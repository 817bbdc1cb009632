import { AdminOnly } from '@app/accounts';
import { Returns } from '@app/http';
import { Controller, Get, Query } from '@nestjs/common';
import { type Period, periodSchema, type Usage, usageSchema } from '../ops.contract.js';
import { UsageReport } from './usage.service.js';

@Controller('api/admin/usage')
@AdminOnly()
export class UsageController {
  constructor(private readonly report: UsageReport) {}

  @Get()
  @Returns(usageSchema, 'Tasks, model calls and tokens, by user and day')
  show(@Query({ schema: periodSchema }) period: Period): Promise<Usage> {
    return this.report.of(period);
  }
}
