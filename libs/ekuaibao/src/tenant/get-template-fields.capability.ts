import { type Caller, CapabilityRegistry, type DirectCapability } from '@app/core';
import { Injectable } from '@nestjs/common';
import { templateChoiceSchema, type TemplateFields, templateFieldsSchema } from '../expenses.contract.js';
import { describeField } from './describe-field.js';
import { Employees } from './employees.service.js';
import { templateNamed } from './template-named.js';
import { Templates } from './templates.service.js';

export interface TemplateChoice {
  template?: string;
}

@Injectable()
export class GetTemplateFields implements DirectCapability<TemplateChoice, TemplateFields> {
  readonly name = 'get_template_fields';
  readonly description =
    "Lists the fields of one of the user's requisition templates in Ekuaibao (易快报), and what to write in each. " +
    'Without `template` it shows the first. `other_templates` names the rest. It is not needed before `create_smart_expense`.';
  readonly input = templateChoiceSchema;
  readonly output = templateFieldsSchema;
  readonly effect = 'reads';
  readonly reachesOutside = true;

  constructor(
    registry: CapabilityRegistry,
    private readonly employees: Employees,
    private readonly templates: Templates,
  ) {
    registry.register(this);
  }

  async call({ template: words }: TemplateChoice, { userId, language }: Caller): Promise<TemplateFields> {
    const templates = await this.templates.for(await this.employees.of(userId));
    const { id, name, stale, fields } = templateNamed(templates, words ?? templates[0]?.id);
    return {
      template: { id, name, stale },
      fields: fields.map((field) => describeField(field, language)),
      other_templates: templates.filter((other) => other.id !== id).map((other) => other.name),
    };
  }
}
