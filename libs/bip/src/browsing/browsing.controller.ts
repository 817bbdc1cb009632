import { CurrentCaller, OnlyReads } from '@app/accounts';
import type { Caller } from '@app/core';
import { Returns } from '@app/http';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import {
  type BipQuery,
  bipQuerySchema,
  type BipResourceChoice,
  bipResourceChoiceSchema,
  type BipResources,
  bipResourcesSchema,
  type BipRows,
  bipRowsSchema,
} from '../query.contract.js';
import { ListBipResources, QueryBip } from './browsing.capability.js';

@Controller('api/bip')
export class BrowsingController {
  constructor(
    private readonly listBipResources: ListBipResources,
    private readonly queryBip: QueryBip,
  ) {}

  @Get('resources')
  @Returns(bipResourcesSchema, "The college portal's resources, or one of them with its fields")
  resources(
    @CurrentCaller() caller: Caller,
    @Query({ schema: bipResourceChoiceSchema }) choice: BipResourceChoice,
  ): Promise<BipResources> {
    return this.listBipResources.call(choice, caller);
  }

  @Post('query')
  @OnlyReads()
  @Returns(bipRowsSchema, 'Read or count the records of one resource of the college portal')
  query(
    @CurrentCaller() caller: Caller,
    @Body({ schema: bipQuerySchema }) query: BipQuery,
  ): Promise<BipRows> {
    return this.queryBip.call(query, caller);
  }
}
