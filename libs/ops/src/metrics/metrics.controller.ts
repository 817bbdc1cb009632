import { ScraperOrAdmin } from '@app/accounts';
import { Controller, Get, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProduces } from '@nestjs/swagger';
import type { Response } from 'express';
import { prometheusContentType } from 'prom-client';
import { Metrics } from './metrics.service.js';

@Controller('metrics')
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Get()
  @ApiOperation({ summary: "This process's metrics, for METRICS_TOKEN or an admin" })
  @ApiProduces('text/plain')
  @ApiOkResponse({ description: "Prometheus's text format" })
  @ScraperOrAdmin()
  async scrape(@Res() response: Response): Promise<void> {
    const text = await this.metrics.scrape();
    response.set({ 'Content-Type': prometheusContentType, 'Cache-Control': 'no-store' }).end(text);
  }
}
