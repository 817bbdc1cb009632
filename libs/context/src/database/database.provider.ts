import { OWN_DATABASE } from '@app/config';
import {
  type ContextItem,
  type ContextProvider,
  ContextProviderRegistry,
  type ContextRequest,
} from '@app/core';
import { Injectable } from '@nestjs/common';
import { databaseItems } from './database-items.js';
import { OutsideDatabases } from './outside-databases.service.js';
import { OwnTables } from './own-tables.service.js';

const OUTSIDE = 'outside-databases';
const LISTS = [['schema', 'tables'], ['indexes'], ['constraints'], ['recentQueries']];

@Injectable()
export class DatabaseProvider implements ContextProvider {
  readonly name = 'database';
  readonly version = '1.0.0';
  readonly capabilities: ContextProvider['capabilities'] = {
    restricted: false,
    ttlSeconds: 1800,
    extraPermissions: [OUTSIDE],
  };

  constructor(
    registry: ContextProviderRegistry,
    private readonly own: OwnTables,
    private readonly outside: OutsideDatabases,
  ) {
    registry.register(this);
  }

  async revision({ caller, permissions }: ContextRequest): Promise<string> {
    const looks = permissions?.includes(OUTSIDE) ? await this.outside.lookAgain() : [];
    return JSON.stringify([await this.own.revision(caller), looks.map(({ revision }) => revision)]);
  }

  async getContext(request: ContextRequest): Promise<ContextItem[]> {
    const { caller, permissions, scope } = request;
    const looks = permissions?.includes(OUTSIDE) ? await this.outside.lastLooks() : [];
    const databases = [
      { name: OWN_DATABASE, engine: 'duckdb', description: await this.own.describe(request) },
      ...looks.filter((look) => 'description' in look),
    ];
    return [
      ...looks
        .filter((look) => 'failure' in look)
        .map(({ name, failure }) => ({
          path: ['unavailable', name],
          named: true,
          renderings: [() => failure[caller.language]],
        })),
      ...LISTS.map((path) => ({ path, named: true, renderings: [() => []] })),
      ...databases.flatMap(({ name, engine, description: { tables, metrics } }) => [
        { path: ['schema', 'databases', name], renderings: [() => ({ engine, tables: tables.length })] },
        { path: ['performanceMetrics', name], renderings: [() => metrics] },
      ]),
      ...databaseItems(databases, scope.query),
    ];
  }
}
