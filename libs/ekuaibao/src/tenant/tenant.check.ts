import { Users } from '@app/accounts';
import { Settings } from '@app/config';
import { AppError, type Check, CheckRegistry, type Finding } from '@app/core';
import { Injectable } from '@nestjs/common';
import { ifRefused, notConfigured } from '../api/failures.js';
import { Gateway } from '../api/gateway.client.js';
import { LookupsApi } from '../api/lookups.client.js';
import { Directories, sharedSources } from './directories.service.js';
import { Employees } from './employees.service.js';
import { brokenLink } from './link-problems.js';
import { everyField } from './read-fields.js';
import { type Published, readTemplates } from './read-templates.js';
import type { Source } from './template.js';

const ok = (en: string, zh: string): Finding => ({ status: 'ok', text: { en, zh } });
const warning = (en: string, zh: string): Finding => ({ status: 'warning', text: { en, zh } });
const failed = (en: string, zh: string): Finding => ({ status: 'failed', text: { en, zh } });

/** What `atrium doctor` finds out about the tenant. It only reads, and past every cache. */
@Injectable()
export class TenantCheck implements Check {
  readonly name = 'ekuaibao';
  readonly title = { en: 'Ekuaibao', zh: '易快报' };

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
        ? failed(`Not set: ${missing.join(', ')}.`, `未设置：${missing.join('、')}。`)
        : { status: 'skipped', text: notConfigured().text };
      return;
    }
    const [{ host }, company] = [new URL(tenant.baseUrl), await this.gateway.signIn()];
    yield ok(
      `${host} accepts the keys, for the company ${company}.`,
      `${host} 接受了密钥，所属企业为 ${company}。`,
    );

    const templates = (await readTemplates(this.api)).map(({ template }) => template);
    if (templates.length === 0)
      yield failed('No requisition template is active and published.', '没有已启用并已发布的申请单模板。');
    yield* templates.map(aboutTemplate);
    if (!(await this.api.globalFields().catch(ifRefused(undefined)))) {
      yield warning(
        'The global fields cannot be read, so a multiple choice is taken for a single one.',
        '无法读取全局字段，多选字段会被当作单选。',
      );
    }

    for (const source of sharedSources(templates))
      if (source.of !== 'enum') yield await this.aboutDirectory(source);
    yield (await this.api.rates().catch(ifRefused(undefined)))
      ? ok('Exchange rates can be read.', '可以读取汇率。')
      : warning(
          'Exchange rates cannot be read, so amounts must be in yuan. They need the feature 币种设置.',
          '无法读取汇率，金额只能用人民币。需要开通“币种设置”功能。',
        );
    yield* this.aboutUsers();
  }

  private async aboutDirectory(source: Source): Promise<Finding> {
    const name = 'name' in source ? `${source.of} ${source.name}` : source.of;
    const [en, zh] = [`Directory ${name}`, `档案 ${name}`];
    try {
      const count = await this.directories.count(source);
      if (source.of !== 'city')
        return (count > 0 ? ok : warning)(`${en}: ${count} rows.`, `${zh}：${count} 条。`);
      return count > 0
        ? ok(`${en}: ${count} regions.`, `${zh}：${count} 个地区。`)
        : warning(
            `${en}: no whole list, so each name costs a call.`,
            `${zh}：取不到完整列表，每个名称都要单独查询。`,
          );
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      return failed(`${en}: ${error.text.en}`, `${zh}：${error.text.zh}`);
    }
  }

  private async *aboutUsers(): AsyncIterable<Finding> {
    const users = (await this.users.list()).filter(({ is_active }) => is_active);
    let linked = 0;
    for (const { username, ekuaibao_staff: link } of users) {
      const found = link === null ? undefined : await this.employees.find(link);
      if (typeof found === 'string') yield { status: 'warning', text: brokenLink(username, found) };
      else if (found) linked++;
    }
    yield (linked > 0 ? ok : warning)(
      `${linked} of ${users.length} users are linked to an employee.`,
      `${users.length} 位用户中有 ${linked} 位已关联员工。`,
    );
  }
}

function aboutTemplate({ name, fields }: Published['template']): Finding {
  const unsupported = everyField(fields).filter(({ kind }) => kind === 'unsupported');
  const labels = (mark: string): string[] => [
    ...new Set(unsupported.map(({ label, required }) => (required ? label + mark : label))),
  ];
  const [en, zh] = [`Template ${name}: ${fields.length} fields.`, `模板 ${name}：${fields.length} 个字段。`];
  return unsupported.length === 0
    ? ok(en, zh)
    : warning(
        `${en} Atrium cannot fill ${labels(' (required)').join(', ')}.`,
        `${zh}Atrium 无法填写${labels('（必填）').join('、')}。`,
      );
}
