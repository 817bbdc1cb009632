import type { Language, Phrase } from '@app/core';
import { conditionsOf, gapWarning } from '../answering/wording.js';
import type { Field, Row, Scan } from '../nova/portal.js';
import type { Catalog } from '../planning/catalog.js';
import type { Source } from '../planning/plan.js';
import type { Sources } from '../planning/resolving/sources.js';
import { workFor } from '../planning/resolving/work.js';
import type { BipQuery, BipRows } from '../query.contract.js';

interface Found {
  fields: Field[];
  rows: Row[];
  total: number;
  /** Why rows are missing. */
  warnings: Phrase[];
}

export async function runQuery(sources: Sources, query: BipQuery, language: Language): Promise<BipRows> {
  const { catalog } = sources;
  const { search, where, mine, offset } = query;
  const resource = catalog.at(query.resource).key;
  const id = query.id?.toString();
  const end = query.count_only ? 0 : offset + query.limit;

  const source = await sources.resolve({ resource, where, mine }, { defaults: false });
  const { fields, rows, total, warnings } = await (id === undefined
    ? firstRows(catalog, { ...source, search }, end)
    : oneRecord(sources, resource, id, mine));
  return {
    total,
    complete: warnings.length === 0,
    notes: [...conditionsOf(source), ...sources.notes, ...warnings].map((note) => note[language]),
    ...tabulate(query.count_only ? [] : fields, rows.slice(offset, end)),
    url: catalog.portal.pageUrl(resource, id),
  };
}

async function oneRecord(sources: Sources, resource: string, id: string, mine: boolean): Promise<Found> {
  // Refuses an id that is not in this user's list.
  await workFor({ kind: 'details', resource, mine }, sources, id);
  const { fields, row } = await sources.catalog.portal.detail(resource, id);
  return { fields, rows: [row], total: 1, warnings: [] };
}

/** Where the portal can count the matches, only the pages that are wanted are read. */
async function firstRows(catalog: Catalog, source: Source, wanted: number): Promise<Found> {
  const total = source.within ? null : await catalog.portal.count(source);
  if (total === null) return allRows(catalog, source);
  if (wanted === 0) return { fields: [], rows: [], total, warnings: [] };

  const scan = await catalog.portal.scan(source, wanted);
  const isEnough = scan.rows.length === wanted;
  return { ...scan, warnings: isEnough ? [] : warningsOf(catalog, source, scan) };
}

async function allRows(catalog: Catalog, source: Source): Promise<Found> {
  const scan = await catalog.portal.scan(source);
  const warnings = warningsOf(catalog, source, scan);
  let { rows } = scan;
  if (source.within) {
    const { field } = source.within;
    const parents = await allRows(catalog, source.within.source);
    const ids = new Set(parents.rows.map(({ id }) => id));
    rows = rows.filter(({ keys }) => ids.has(keys[field] ?? ''));
    warnings.push(...parents.warnings);
  }
  return { fields: scan.fields, rows, total: rows.length, warnings };
}

function warningsOf(catalog: Catalog, { resource }: Source, scan: Scan): Phrase[] {
  return scan.gap ? [gapWarning(catalog.at(resource), scan, scan.gap)] : [];
}

/** `id`, each field as the portal shows it, and `<field>_id` for each relation. */
function tabulate(fields: Field[], rows: Row[]): Pick<BipRows, 'columns' | 'rows'> {
  if (fields.length === 0) return { columns: [], rows: [] };
  const shown = fields.map(({ name }) => name).filter((name) => name !== 'id');
  const related = fields.filter(({ type }) => type === 'relation').map(({ name }) => name);
  return {
    columns: ['id', ...shown, ...related.map((name) => `${name}_id`)],
    rows: rows.map(({ id, cells, keys }) => [
      id,
      ...shown.map((name) => cells[name] ?? null),
      ...related.map((name) => keys[name] ?? null),
    ]),
  };
}
