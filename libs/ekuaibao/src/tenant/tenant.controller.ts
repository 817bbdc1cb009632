import { AdminOnly, CurrentCaller } from '@app/accounts';
import { Settings } from '@app/config';
import { AppError, type Caller } from '@app/core';
import { Returns } from '@app/http';
import { Controller, Get, Query } from '@nestjs/common';
import {
  type Connection,
  connectionSchema,
  type TemplateChange,
  templateChangeSchema,
  templateChoiceSchema,
  type TemplateFields,
  templateFieldsSchema,
  type TemplateList,
  templatesSchema,
} from '../expenses.contract.js';
import { Employees, NOT_LINKED } from './employees.service.js';
import { GetTemplateFields, type TemplateChoice } from './get-template-fields.capability.js';
import { TemplateChanges } from './template-changes.service.js';
import { Templates } from './templates.service.js';

@Controller('api')
export class TenantController {
  constructor(
    private readonly settings: Settings,
    private readonly employees: Employees,
    private readonly templates: Templates,
    private readonly changes: TemplateChanges,
    private readonly getFields: GetTemplateFields,
  ) {}

  @Get('expense/connection')
  @Returns(connectionSchema, 'Whether you can use Ekuaibao, and if not, what has to be done')
  async connection(@CurrentCaller() { userId, language }: Caller): Promise<Connection> {
    const { simulated } = this.settings.ekuaibao;
    try {
      return { state: 'ready', employee: (await this.employees.of(userId)).name, simulated };
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      const message = error.text[language];
      if (error.kind === 'not_configured') return { state: 'not_configured', message, simulated };
      if (error.code === NOT_LINKED) return { state: 'not_linked', message, simulated };
      throw error;
    }
  }

  @Get('expense/templates')
  @Returns(templatesSchema, 'The requisition templates that you may use')
  async list(@CurrentCaller() { userId }: Caller): Promise<TemplateList> {
    const templates = await this.templates.for(await this.employees.of(userId));
    return { templates: templates.map(({ id, name, stale }) => ({ id, name, stale })) };
  }

  @Get('expense/template-fields')
  @Returns(templateFieldsSchema, "A template's fields. Without a name, those of your first template.")
  fields(
    @CurrentCaller() caller: Caller,
    @Query({ schema: templateChoiceSchema }) choice: TemplateChoice,
  ): Promise<TemplateFields> {
    return this.getFields.call(choice, caller);
  }

  @Get('admin/expense/template-changes')
  @Returns(templateChangeSchema.array(), 'Check the templates now, and list their changes, the latest first')
  @AdminOnly()
  async templateChanges(): Promise<TemplateChange[]> {
    await this.templates.check();
    return this.changes.list();
  }
}
