import { Open } from '@app/accounts';
import { VERSION } from '@app/core';
import { Returns } from '@app/http';
import { Controller, Get, Header } from '@nestjs/common';
import { z } from 'zod';
import { Readiness } from './readiness.service.js';

const healthSchema = z.object({ status: z.literal('ok'), version: z.string() });
type Health = z.infer<typeof healthSchema>;

const HEALTHY: Health = { status: 'ok', version: VERSION };

@Controller('health')
export class HealthController {
  constructor(private readonly readiness: Readiness) {}

  @Get()
  @Returns(healthSchema, 'Whether the server is up')
  @Open()
  health(): Health {
    return HEALTHY;
  }

  @Get('ready')
  @Returns(healthSchema, 'Whether the server can take requests. If not, 503 names the cause.')
  @Header('Cache-Control', 'no-store')
  @Open()
  async ready(): Promise<Health> {
    await this.readiness.confirm();
    return HEALTHY;
  }
}
