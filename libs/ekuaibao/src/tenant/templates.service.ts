import { Settings } from '@app/config';
import { AppError } from '@app/core';
import { Injectable, Logger, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { LookupsApi } from '../api/lookups.client.js';
import { Copies, type Lookup } from './copies.service.js';
import { Directories } from './directories.service.js';
import type { Employee } from './directory.js';
import { type Published, readTemplates } from './read-templates.js';
import { TemplateChanges } from './template-changes.service.js';
import type { Template } from './template.js';

@Injectable()
export class Templates implements OnModuleInit, OnModuleDestroy {
  private readonly logger = new Logger(Templates.name);
  private readonly published: Lookup<Published[]> = { key: 'templates', load: () => this.load() };
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly settings: Settings,
    private readonly api: LookupsApi,
    private readonly copies: Copies,
    private readonly directories: Directories,
    private readonly changes: TemplateChanges,
  ) {}

  onModuleInit(): void {
    const { tenant, cacheMs } = this.settings.ekuaibao;
    if (tenant) this.timer = setInterval(() => void this.check(), cacheMs).unref();
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  /** Those that the employee may use. */
  async for(employee: Employee): Promise<Template[]> {
    const [{ value, stale }, maySee] = await Promise.all([
      this.copies.get(this.published),
      this.directories.sightOf(employee),
    ]);
    return value
      .filter(({ visibility }) => maySee(visibility))
      .map(({ template }) => ({ ...template, stale }));
  }

  /** The newest version, past every cache. Undefined if the template is gone. */
  async refresh(id: string): Promise<Template | undefined> {
    const published = await this.copies.refresh(this.published);
    const found = published.find(({ template }) => template.id === id);
    return found && { ...found.template, stale: false };
  }

  /** Looks for changes. A failure is only logged, since the next check will notice the same. */
  async check(): Promise<void> {
    if (!this.settings.ekuaibao.tenant) return;
    await this.copies.refresh(this.published).catch((error: unknown) => {
      if (error instanceof AppError) this.logger.warn(`The templates were not checked. ${error.message}`);
      else this.logger.error(error);
    });
  }

  private async load(): Promise<Published[]> {
    const askedAt = Date.now();
    const published = await readTemplates(this.api);
    const templates = published.map(({ template }) => ({ ...template, stale: false }));
    await this.changes.notice(templates, askedAt);
    await this.directories.keepFor(templates);
    return published;
  }
}
