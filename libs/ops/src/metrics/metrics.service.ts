import { statfs } from 'node:fs/promises';
import { Settings } from '@app/config';
import { VERSION } from '@app/core';
import { providerSchema } from '@app/core/core.contract.js';
import type { EndedRequest } from '@app/http';
import { type EndedCall, LlmGateway } from '@app/llm';
import { TaskCensus } from '@app/tasks';
import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics } from 'prom-client';
import { promptly } from '../promptly.js';
import { Instruments } from './instruments.js';

@Injectable()
export class Metrics {
  private readonly meters = new Instruments();

  constructor(
    private readonly settings: Settings,
    private readonly census: TaskCensus,
    gateway: LlmGateway,
  ) {
    this.meters.build.set({ version: VERSION }, 1);
    // Prometheus sees no increase in a series that it meets first at 1.
    for (const provider of providerSchema.options.filter((one) => settings.endpoints[one])) {
      for (const status of ['success', 'error']) this.meters.modelCalls.inc({ provider, status }, 0);
    }
    gateway.ended.subscribe((call) => this.countModelCall(call));
    census.ended.subscribe(({ capability, status, durationMs }) => {
      this.meters.tasksEnded.inc({ capability, status });
      this.meters.taskSeconds.observe({ capability }, durationMs / 1000);
    });
  }

  /** For a server alone: it samples the event loop for as long as the process lives. */
  watchProcess(): void {
    collectDefaultMetrics({ register: this.meters.registry });
  }

  countRequest({ method, route = 'other', status, durationMs }: EndedRequest): void {
    this.meters.requests.inc({ method, route, status });
    this.meters.requestSeconds.observe({ method, route }, durationMs / 1000);
  }

  async scrape(): Promise<string> {
    await Promise.all([this.measureQueue(), this.measureDisk()]);
    return this.meters.registry.metrics();
  }

  private countModelCall({ provider, status, durationMs, promptTokens, completionTokens }: EndedCall): void {
    this.meters.modelCalls.inc({ provider, status });
    this.meters.modelSeconds.observe({ provider }, durationMs / 1000);
    this.meters.modelTokens.inc({ provider, kind: 'prompt' }, promptTokens);
    this.meters.modelTokens.inc({ provider, kind: 'completion' }, completionTokens);
  }

  /** What cannot be measured is left out, since a zero or an old value would look like health. */
  private async measureQueue(): Promise<void> {
    const { databaseUp, tasks, oldestTaskSeconds } = this.meters;
    const groups = await promptly(this.census.unfinished()).catch(() => undefined);
    databaseUp.set(groups ? 1 : 0);
    tasks.reset();
    oldestTaskSeconds.reset();
    for (const { state, count, oldestAgeMs } of groups ?? []) {
      tasks.set({ state }, count);
      oldestTaskSeconds.set({ state }, oldestAgeMs / 1000);
    }
  }

  private async measureDisk(): Promise<void> {
    const disk = await promptly(statfs(this.settings.dataDir)).catch(() => undefined);
    if (disk) this.meters.freeBytes.set(disk.bavail * disk.bsize);
    else this.meters.freeBytes.remove();
  }
}
