import { CurrentCaller } from '@app/accounts';
import type { Caller } from '@app/core';
import { Returns } from '@app/http';
import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';
import { type OpenForm, openFormSchema } from './tasks.contract.js';
import { Tasks } from './tasks.service.js';

@Controller('api/forms')
export class OpenFormsController {
  constructor(private readonly tasks: Tasks) {}

  @Get()
  @Returns(z.array(openFormSchema), 'The forms that wait for your answer, newest first')
  list(@CurrentCaller() caller: Caller): Promise<OpenForm[]> {
    return this.tasks.openForms(caller.userId);
  }
}
