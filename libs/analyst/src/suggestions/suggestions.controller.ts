import { CurrentCaller } from '@app/accounts';
import type { Caller } from '@app/core';
import { Returns } from '@app/http';
import { Controller, Get, Query } from '@nestjs/common';
import { questionSchema } from '../analyst.contract.js';
import { fileIdsSchema } from '../file-ids.js';
import { type SuggestedQuestions, suggestionsSchema } from '../suggestions.contract.js';
import { Suggestions } from './suggestions.service.js';

@Controller('api/suggestions')
export class SuggestionsController {
  constructor(private readonly suggestions: Suggestions) {}

  @Get()
  @Returns(suggestionsSchema, "Questions made from a table's columns, which need no model")
  list(
    @CurrentCaller() caller: Caller,
    @Query('file_ids', { schema: fileIdsSchema }) ids: number[],
    @Query('active_table', { schema: questionSchema.shape.active_table }) table?: string,
  ): Promise<SuggestedQuestions> {
    return this.suggestions.about(caller, ids, table ?? null);
  }
}
