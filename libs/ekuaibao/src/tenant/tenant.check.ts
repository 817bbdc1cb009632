import { Users } from '@app/accounts';
import { Settings } from '@app/config';
import { AppError, type Check, CheckRegistry, type Finding } from '@app/core';
import { Injectable } from '@nestjs/common';
import { ifRefused, notConfigured } from '../api/failures.js';
import { Gateway } from '../api/gateway.client.js';
import { LookupsApi } from '../api/lookups.client.js';
import { Directories, sharedSources } from './directories.service.js';
import { Employees, type LinkProblem } from './employees.service.js';
import { everyField } from './read-fields.js';
import { type Published, readTemplates } from './read-templates.js';
import type { Source } from './template.js';

const LINK_PROBLEMS: Record<LinkProblem, string> = {
  unknown: 'no employee has this id, code, e-mail or phone',
  ambiguous: 'it fits several employees, so use the id',
  departed: 'the employee has left',
  unactivated: 'the employee has never activated Ekuaibao',
};

const ok = (text: string): Finding => ({ status: 'ok', text });
const warning = (text: string): Finding => ({ status: 'warning', text });

/** What `atrium doctor` finds out about the tenant. It only reads, and past every cache. */
@Injectable()
export class TenantCheck implements Check {
  readonly name = 'ekuaibao';

  constructor(
    registry: CheckRegistry,
    private readonly settings: Settings,
    private readonly users: Users,
    private readonly gateway: Gateway,
    private readonly api: LookupsApi,
    private readonly employees: Employees,
    private readonly directories: Directories,
  ) {
    registry.register(this);
  }

  async *run(): AsyncIterable<Finding> {
    const { tenant, missing } = this.settings.ekuaibao;
    if (!tenant) {
      yield missing.length < 3
        ? { status: 'failed', text: `Not set: ${missing.join(', ')}.` }
        : { status: 'skipped', text: notConfigured().message };
      return;
    }
    yield ok(
      `${new URL(tenant.baseUrl).host} accepts the keys, for the company ${await this.gateway.signIn()}.`,
    );

    const templates = (await readTemplates(this.api)).map(({ template }) => template);
    if (templates.length === 0)
      yield { status: 'failed', text: 'No requisition template is active and published.' };
    yield* templates.map(aboutTemplate);
    if (!(await this.api.globalFields().catch(ifRefused(undefined)))) {
      yield warning('The global fields cannot be read, so a multiple choice is taken for a single one.');
    }

    for (const source of sharedSources(templates))
      if (source.of !== 'enum') yield await this.aboutDirectory(source);
    yield (await this.api.rates().catch(ifRefused(undefined)))
      ? ok('Exchange rates can be read.')
      : warning('Exchange rates cannot be read, so amounts must be in yuan. They need the feature 币种设置.');
    yield* this.aboutUsers();
  }

  private async aboutDirectory(source: Source): Promise<Finding> {
    const name = `Directory ${'name' in source ? `${source.of} ${source.name}` : source.of}`;
    try {
      const count = await this.directories.count(source);
      if (source.of !== 'city') return (count > 0 ? ok : warning)(`${name}: ${count} rows.`);
      return count > 0
        ? ok(`${name}: ${count} regions.`)
        : warning(`${name}: no whole list, so each name costs a call.`);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      return { status: 'failed', text: `${name}: ${error.message}` };
    }
  }

  private async *aboutUsers(): AsyncIterable<Finding> {
    const users = (await this.users.list()).filter(({ is_active }) => is_active);
    let linked = 0;
    for (const { username, ekuaibao_staff: link } of users) {
      const found = link === null ? undefined : await this.employees.find(link);
      if (typeof found === 'string')
        yield warning(`The link of ${username} does not work: ${LINK_PROBLEMS[found]}.`);
      else if (found) linked++;
    }
    yield (linked > 0 ? ok : warning)(`${linked} of ${users.length} users are linked to an employee.`);
  }
}

function aboutTemplate({ name, fields }: Published['template']): Finding {
  const unsupported = everyField(fields).filter(({ kind }) => kind === 'unsupported');
  const labels = new Set(
    unsupported.map(({ label, required }) => (required ? `${label} (required)` : label)),
  );
  const summary = `Template ${name}: ${fields.length} fields.`;
  return labels.size === 0
    ? ok(summary)
    : warning(`${summary} Atrium cannot fill ${[...labels].join(', ')}.`);
}
