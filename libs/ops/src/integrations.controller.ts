import { AdminOnly } from '@app/accounts';
import { CheckRegistry, type Language, notFound } from '@app/core';
import { RequestLanguage, Returns } from '@app/http';
import { Controller, Get, Param, Post } from '@nestjs/common';
import { Doctor } from './doctor/doctor.service.js';
import { type CheckResult, checkResultSchema, type Integration, integrationSchema } from './ops.contract.js';

/** Each check is a request of its own, so that a slow one holds up no other. */
@Controller('api/admin/integrations')
@AdminOnly()
export class IntegrationsController {
  constructor(
    private readonly registry: CheckRegistry,
    private readonly doctor: Doctor,
  ) {}

  @Get()
  @Returns(integrationSchema.array(), 'The checks of `atrium doctor`. None of them is run.')
  list(@RequestLanguage() language: Language): Integration[] {
    return this.registry.all().map(({ name, title }) => ({ name, title: title[language] }));
  }

  @Post(':name/check')
  @Returns(checkResultSchema, 'Run one check now')
  check(
    @Param('name', { schema: integrationSchema.shape.name }) name: string,
    @RequestLanguage() language: Language,
  ): Promise<CheckResult> {
    const check = this.registry.find(name);
    if (!check) throw notFound({ en: 'The integration', zh: '该集成' });
    return this.doctor.run(check, language);
  }
}
