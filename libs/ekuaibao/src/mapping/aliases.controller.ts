import { CurrentCaller, type LoggedInCaller } from '@app/accounts';
import { type Ok, okSchema } from '@app/core/core.contract.js';
import { IdParam, Returns } from '@app/http';
import { Controller, Delete, Get } from '@nestjs/common';
import { aliasSchema, type AliasView } from '../expenses.contract.js';
import { Aliases } from './aliases.service.js';

@Controller('api/expense/aliases')
export class AliasesController {
  constructor(private readonly aliases: Aliases) {}

  @Get()
  @Returns(aliasSchema.array(), 'The aliases that you taught and that the model proposed, the latest first')
  list(@CurrentCaller() caller: LoggedInCaller): Promise<AliasView[]> {
    return this.aliases.list(caller);
  }

  @Delete(':id')
  @Returns(okSchema, "Delete an alias of yours or, as an admin, one of the model's")
  async remove(@CurrentCaller() caller: LoggedInCaller, @IdParam() id: number): Promise<Ok> {
    await this.aliases.remove(caller, id);
    return { ok: true };
  }
}
