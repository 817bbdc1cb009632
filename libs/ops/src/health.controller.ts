import { Open } from '@app/accounts';
import { VERSION } from '@app/core';
import { Returns } from '@app/http';
import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';

const healthSchema = z.object({ status: z.literal('ok'), version: z.string() });

@Controller('health')
export class HealthController {
  @Get()
  @Returns(healthSchema, 'Whether the server is up')
  @Open()
  health(): z.infer<typeof healthSchema> {
    return { status: 'ok', version: VERSION };
  }
}
