import { Users } from '@app/accounts';
import { Settings } from '@app/config';
import { AppError, type Phrase } from '@app/core';
import { Injectable } from '@nestjs/common';
import { ifRefused, notConfigured } from '../api/failures.js';
import { LookupsApi, type StaffKey } from '../api/lookups.client.js';
import type { Staff } from '../api/rows.js';
import { Copies, type Lookup } from './copies.service.js';
import type { Employee } from './directory.js';

export const NOT_LINKED = 'EKUAIBAO_NOT_LINKED';

const PROBLEMS = {
  unlinked: {
    en: 'Your account is not linked to an Ekuaibao employee. Ask an admin to link it, by your staff code, e-mail or phone.',
    zh: '你的账号尚未关联易快报员工。请管理员用你的工号、邮箱或手机号进行关联。',
  },
  unknown: {
    en: 'Your account is linked to an employee whom Ekuaibao does not know. Ask an admin to correct the link.',
    zh: '你的账号所关联的员工在易快报中不存在。请管理员更正关联。',
  },
  ambiguous: {
    en: "Your account's link fits more than one Ekuaibao employee. Ask an admin to link it by the employee's id.",
    zh: '你的账号关联信息对应多名易快报员工。请管理员改用员工 ID 关联。',
  },
  departed: {
    en: 'Your account is linked to an employee who has left the company, according to Ekuaibao.',
    zh: '你的账号所关联的员工在易快报中已离职。',
  },
  unactivated: {
    en: 'Your Ekuaibao account has not been activated. Sign in to Ekuaibao once, or ask its admin.',
    zh: '你的易快报账号尚未激活。请先登录一次易快报，或联系易快报管理员。',
  },
} satisfies Record<string, Phrase>;

export type LinkProblem = Exclude<keyof typeof PROBLEMS, 'unlinked'>;

/** Who a user is in Ekuaibao. */
@Injectable()
export class Employees {
  constructor(
    private readonly settings: Settings,
    private readonly users: Users,
    private readonly api: LookupsApi,
    private readonly copies: Copies,
  ) {}

  async of(userId: number): Promise<Employee> {
    if (!this.settings.ekuaibao.tenant) throw notConfigured();
    const { ekuaibaoStaff: link } = await this.users.get(userId);
    const found = link ? await this.copies.value(this.lookup(link)) : 'unlinked';
    if (typeof found === 'string') throw new AppError('wrong_state', NOT_LINKED, PROBLEMS[found]);
    return found;
  }

  /** Asks Ekuaibao now. What it says then holds for the user too. */
  refresh(link: string): Promise<Employee | LinkProblem> {
    return this.copies.refresh(this.lookup(link));
  }

  /** Every kind of key is tried, since one person's code may be another's phone. */
  async find(link: string): Promise<Employee | LinkProblem> {
    const keys = keysOf(link);
    const replies = await Promise.all(keys.map(([type, value]) => this.api.staffBy(type, value)));
    const employed = replies.flat().filter(({ active }) => active);
    const [staff] = employed;
    if (!staff) {
      const departed = await this.api.staff({ active: false }).catch(ifRefused([]));
      return departed.some((row) => keys.some(([type, value]) => row[COLUMNS[type]] === value))
        ? 'departed'
        : 'unknown';
    }
    if (employed.some(({ id }) => id !== staff.id)) return 'ambiguous';
    if (!staff.authState) return 'unactivated';
    return {
      id: staff.id,
      name: staff.name,
      departmentId: staff.defaultDepartment,
      departmentIds: [...new Set([staff.defaultDepartment, ...staff.departments])].filter(Boolean),
      roleIds: staff.roles.map(({ roleDefId }) => roleDefId),
    };
  }

  private lookup(link: string): Lookup<Employee | LinkProblem> {
    return { key: `employee:${link}`, load: () => this.find(link) };
  }
}

const COLUMNS = { STAFFID: 'id', CODE: 'code', MAIL: 'email', CELLPHONE: 'cellphone' } satisfies Record<
  StaffKey,
  keyof Staff
>;

function keysOf(link: string): [StaffKey, string][] {
  const keys: [StaffKey, string][] = [
    ['STAFFID', link],
    ['CODE', link],
  ];
  if (link.includes('@')) keys.push(['MAIL', link.toLowerCase()]);
  const phone = link.replace(/^\+86|[ -]/g, '');
  if (/^\d{6,}$/.test(phone)) keys.push(['CELLPHONE', phone]);
  return keys;
}
