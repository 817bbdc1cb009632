import { AdminOnly, Users } from '@app/accounts';
import { AppError, type Language } from '@app/core';
import { IdParam, RequestLanguage, Returns } from '@app/http';
import { Controller, Get } from '@nestjs/common';
import { type EmployeeLink, employeeLinkSchema } from '../expenses.contract.js';
import { Employees } from './employees.service.js';
import { brokenLink } from './link-problems.js';

@Controller('api/admin/users/:id/employee')
@AdminOnly()
export class LinkController {
  constructor(
    private readonly users: Users,
    private readonly employees: Employees,
  ) {}

  @Get()
  @Returns(employeeLinkSchema, "Ask Ekuaibao now which employee a user's link names")
  async check(@IdParam() id: number, @RequestLanguage() language: Language): Promise<EmployeeLink> {
    const { username, ekuaibaoStaff: link } = await this.users.get(id);
    if (!link) return { state: 'unlinked' };
    try {
      const found = await this.employees.refresh(link);
      return typeof found === 'string'
        ? { state: 'broken', message: brokenLink(username, found)[language] }
        : { state: 'linked', employee: { id: found.id, name: found.name } };
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      return { state: 'unchecked', message: error.text[language] };
    }
  }
}
