import { CurrentCaller, type LoggedInCaller } from '@app/accounts';
import { type Caller, parseInput } from '@app/core';
import { textSchema } from '@app/core/core.contract.js';
import { Returns } from '@app/http';
import { Tasks } from '@app/tasks';
import {
  type Outcome,
  outcomeSchema,
  type StartedTask,
  startedTaskSchema,
} from '@app/tasks/tasks.contract.js';
import { Body, Controller, Headers, Post, Query } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import { z } from 'zod';
import { EkuaibaoApi } from '../api/ekuaibao.client.js';
import {
  type ExpenseRequest,
  expenseRequestSchema,
  type ExpenseResult,
  expenseResultSchema,
  type Link,
  linkSchema,
  templateChoiceSchema,
} from '../expenses.contract.js';
import { Employees } from '../tenant/employees.service.js';
import { templateNamed } from '../tenant/template-named.js';
import { Templates } from '../tenant/templates.service.js';
import { CreateSmartExpense } from './create-smart-expense.capability.js';

const KEY = 'Idempotency-Key';
const keySchema = z.object({ [KEY]: textSchema(255).optional() });

const TakesKey = (): MethodDecorator =>
  ApiHeader({ name: KEY, required: false, description: 'A repeat of the request gets the same task' });

@Controller('api/expense')
export class RequisitionsController {
  constructor(
    private readonly tasks: Tasks,
    private readonly createSmartExpense: CreateSmartExpense,
    private readonly employees: Employees,
    private readonly templates: Templates,
    private readonly api: EkuaibaoApi,
  ) {}

  @Post('requisitions')
  @Returns(outcomeSchema(expenseResultSchema), 'Prepare a requisition, and wait for its first form')
  @TakesKey()
  async create(
    @CurrentCaller() caller: LoggedInCaller,
    @Body({ schema: expenseRequestSchema }) request: ExpenseRequest,
    @Headers(KEY) key: string | undefined,
  ): Promise<Outcome<ExpenseResult>> {
    const { task_id } = await this.start(caller, request, key);
    return this.tasks.outcomeFor(caller, task_id);
  }

  @Post('requisitions/stream')
  @Returns(startedTaskSchema, "Prepare a requisition, and follow it through its task's events")
  @TakesKey()
  start(
    @CurrentCaller() caller: Caller,
    @Body({ schema: expenseRequestSchema }) request: ExpenseRequest,
    @Headers(KEY) key: string | undefined,
  ): Promise<StartedTask> {
    return this.tasks.start(
      this.createSmartExpense,
      request,
      caller,
      parseInput(keySchema, { [KEY]: key })[KEY],
    );
  }

  @Post('link')
  @Returns(
    linkSchema,
    "A single-use link to a new document in Ekuaibao, or with no template to the user's home there",
  )
  async link(
    @CurrentCaller() { userId }: Caller,
    @Query({ schema: templateChoiceSchema }) { template }: z.infer<typeof templateChoiceSchema>,
  ): Promise<Link> {
    const employee = await this.employees.of(userId);
    const page = template
      ? { templateId: templateNamed(await this.templates.for(employee), template).id }
      : 'home';
    return { url: await this.api.link(employee.id, page) };
  }
}
