import { type QueryResult, sqlResult, type SqlRunner } from '@app/compute';
import type { Settings } from '@app/config';
import type { Phrase, TaskContext } from '@app/core';
import type { Cell, Evidence } from '@app/figures';
import { KEPT_ROWS } from '@app/figures/figures.contract.js';
import type { BipAnswer, BipResult } from '../bip.contract.js';
import type { Field, Portal, Query, Resource, Row, Scan, Site } from '../nova/portal.js';
import type { Source } from '../planning/plan.js';
import { queryTable, type Table, tableOf, unused } from './table.js';
import { gapWarning } from './wording.js';

const MAX_RESULT_LENGTH = 50_000_000;

/** An answer whose figures are yet to be checked. */
export interface Draft {
  text: string;
  answered: boolean;
  /** What its figures may rest on. */
  evidence: Evidence[];
  /** The texts that it quotes, whose digits claim nothing. */
  quotes: string[];
}

export interface Computed extends QueryResult {
  id: string;
}

/** Where one question is worked on. It keeps what was fetched and computed, and what is missing. */
export class Desk {
  readonly tables: Table[] = [];
  readonly results: BipResult[] = [];
  /** By a result's id, where it has more rows than an answer holds. */
  readonly longResults: Record<string, Cell[][]> = {};
  readonly links: BipAnswer['links'] = [];
  readonly remarks: Phrase[] = [];
  /** Any of these makes the answer incomplete. */
  readonly gaps: Phrase[] = [];

  constructor(
    readonly task: TaskContext,
    readonly portal: Portal,
    readonly site: Site,
    readonly limits: Settings['bip'],
    private readonly runner: SqlRunner,
  ) {}

  resource(key: string): Resource {
    const known = this.site.resources.find((resource) => resource.key === key);
    return known ?? { key, label: key, singularLabel: key, pageSizes: [] };
  }

  link(label: string, resource: string, id?: string): void {
    const url = this.portal.pageUrl(resource, id);
    if (!this.links.some((link) => link.url === url)) this.links.push({ label, url });
  }

  progress(step: string, text: Phrase): Promise<void> {
    return this.task.emit(`${step}:${text.en}`, { type: 'progress', step, text: text[this.task.language] });
  }

  /** Null when the portal's filters cannot settle it. */
  async portalCount(source: Source): Promise<number | null> {
    if (source.within) return null;
    await this.announce(source);
    return this.portal.count(source);
  }

  /** Rows are kept in no step: a replay reads them again. */
  async fetch(source: Source): Promise<Table> {
    return this.addTable(source.resource, await this.scan(source));
  }

  addTable(resource: string, content: { fields: Field[]; rows: Row[] }): Table {
    const taken = this.tables.map(({ name }) => name);
    const name = unused(resource.replace(/\W/g, '_'), taken);
    const table = tableOf(name, this.resource(resource), content, this.site.timeZone);
    this.tables.push(table);
    return table;
  }

  async run(sql: string, linkOf?: (cells: Cell[], columns: string[]) => string | null): Promise<Computed> {
    const { id: requestId, ownerId: userId, signal, language } = this.task;
    const outcome = await this.runner.run({
      sql,
      tables: this.tables.map(queryTable),
      maxRows: Math.max(KEPT_ROWS, this.limits.maxRows),
      maxLength: MAX_RESULT_LENGTH,
      requestId,
      userId,
      signal,
    });
    const result = sqlResult(this.nextId(), sql, outcome, language);
    const links = result.rows.map((cells) => linkOf?.(cells, outcome.columns) ?? null);
    this.results.push({ ...result, row_links: links.some(Boolean) ? links : undefined });
    if (outcome.rows.length > KEPT_ROWS) this.longResults[result.id] = outcome.rows;
    return { ...outcome, id: result.id };
  }

  /** For what the portal computed. `code` says what it was asked. */
  record(code: string, outcome: QueryResult): Computed {
    const id = this.nextId();
    this.results.push(sqlResult(id, code, outcome, this.task.language));
    return { ...outcome, id };
  }

  private nextId(): string {
    return `r${this.results.length + 1}`;
  }

  private async scan(source: Source): Promise<Scan> {
    const { within, resource, search, conditions } = source;
    const query: Query = { resource, search, conditions };
    const ids = within && (await this.scan(within.source)).rows.map(({ id }) => id);
    if (within && ids?.length === 0)
      return { fields: await this.portal.fields(resource), rows: [], read: 0, total: 0 };
    if (within && ids) query.conditions = [...conditions, { field: within.field, is: ids }];

    await this.announce(source);
    const scan = await this.portal.scan(query);
    if (scan.gap) this.gaps.push(gapWarning(this.resource(resource), scan, scan.gap));
    return scan;
  }

  private announce({ resource }: Source): Promise<void> {
    const { label } = this.resource(resource);
    return this.progress('fetch', { en: `Fetching ${label} from the portal`, zh: `正在从门户获取 ${label}` });
  }
}
