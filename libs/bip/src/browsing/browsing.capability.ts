import { abridged, type Caller, CapabilityRegistry, type DirectCapability, shortening } from '@app/core';
import { Injectable } from '@nestjs/common';
import { Connections } from '../connection/connections.service.js';
import { Catalog } from '../planning/catalog.js';
import { Sources } from '../planning/resolving/sources.js';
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
import { LIST_RESOURCES, QUERY } from './browsing.prompt.js';
import { listResources } from './list-resources.js';
import { runQuery } from './run-query.js';

@Injectable()
export class ListBipResources implements DirectCapability<BipResourceChoice, BipResources> {
  readonly name = 'list_bip_resources';
  readonly description = LIST_RESOURCES;
  readonly effect = 'reads';
  readonly reachesOutside = true;
  readonly input = bipResourceChoiceSchema;
  readonly output = bipResourcesSchema;

  constructor(
    registry: CapabilityRegistry,
    private readonly connections: Connections,
  ) {
    registry.register(this);
  }

  async call({ resource }: BipResourceChoice, { userId }: Caller): Promise<BipResources> {
    return listResources(await Catalog.of(await this.connections.portalOf(userId), Date.now()), resource);
  }

  abridge(list: BipResources, maxLength: number): BipResources {
    return abridged(list, maxLength, [shortening('resources')]);
  }
}

@Injectable()
export class QueryBip implements DirectCapability<BipQuery, BipRows> {
  readonly name = 'query_bip';
  readonly description = QUERY;
  readonly effect = 'reads';
  readonly reachesOutside = true;
  readonly input = bipQuerySchema;
  readonly output = bipRowsSchema;

  constructor(
    registry: CapabilityRegistry,
    private readonly connections: Connections,
  ) {
    registry.register(this);
  }

  async call(query: BipQuery, { userId, language }: Caller): Promise<BipRows> {
    const catalog = await Catalog.of(await this.connections.portalOf(userId), Date.now());
    const sources = new Sources(catalog, undefined, {
      recall: () => this.connections.identityOf(userId),
      remember: (studentId) => this.connections.rememberStudent(userId, studentId),
    });
    return runQuery(sources, query, language);
  }

  abridge(rows: BipRows, maxLength: number): BipRows {
    return abridged(rows, maxLength, [shortening('rows')]);
  }
}
