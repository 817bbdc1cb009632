import { Users } from '@app/accounts';
import { AppError } from '@app/core';
import { Injectable } from '@nestjs/common';
import type { Employee } from '../tenant/directory.js';
import { Employees } from '../tenant/employees.service.js';

const accountChanged = (): AppError =>
  new AppError('wrong_state', 'EMPLOYEE_CHANGED', {
    en: 'Since this request began, your account has been disabled or linked to another employee.',
    zh: '发起此请求后，你的账号已被停用或关联到了另一位员工。',
  });

/** Who may write as whom. A form can be accepted days after it was prepared. */
@Injectable()
export class Writers {
  constructor(
    private readonly users: Users,
    private readonly employees: Employees,
  ) {}

  async confirm(userId: number, employee: Employee): Promise<void> {
    const [user, linked] = await Promise.all([this.users.get(userId), this.employees.of(userId)]);
    if (!user.isActive || linked.id !== employee.id) throw accountChanged();
  }
}
