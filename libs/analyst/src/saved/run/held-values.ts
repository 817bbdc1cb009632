import { sqlName } from '@app/core';
import type { Result } from '../../analyst.contract.js';
import type { CatalogTable } from '../../catalog.js';
import type { Part, Recipe } from '../../saved.contract.js';
import { isFiner } from '../../selection/periods.js';
import { everyTable } from '../names.js';
import { inGrain, latestOf, type Point, pointOf } from '../periods/calendar.js';
import { mentionsIn, shapeOf } from '../periods/written.js';
import type { Bindings } from './bindings.js';

/** Reads the data without making a result. */
export type LookUp = (sql: string) => Promise<Result['rows']>;

/** The periods that one column, or one family of names, holds. */
export type Held = Point[];

/** The periods of the sheets, or else of the columns, that are named like the recipe's own. */
export function namedPeriods({ recipe, catalog }: Bindings, saved: Point): Held[] {
  // A template has a column for each month, long before the month has come.
  const filled = ({ columns, rows }: CatalogTable): string[] =>
    columns
      .filter(({ nulls, min, max }) => nulls < rows && (Number(min) !== 0 || Number(max) !== 0))
      .map(({ name }) => name);
  const tables = everyTable(catalog).filter(({ rows }) => rows > 0);
  const family = (name: string, names: string[]): Held =>
    names.filter((other) => shapeOf(other) === shapeOf(name)).flatMap((other) => pointsIn(other, saved));

  return recipe.tables
    .flatMap(({ name, any_name, columns }) => {
      const alike = tables.filter((table) => shapeOf(table.name) === shapeOf(name));
      const columnNames = (alike.length > 0 ? alike : tables).flatMap(filled);
      return [
        family(name, any_name ? [] : tables.map((table) => table.name)),
        ...columns.map((column) => family(column.name, columnNames)),
      ];
    })
    .filter((held) => held.length > 0);
}

/** The periods in the columns that the recipe tests. Its year and month columns are read together. */
export async function testedPeriods(bindings: Bindings, saved: Point, lookUp: LookUp): Promise<Held[]> {
  const places = (bindings.recipe.period as NonNullable<Recipe['period']>).columns.flatMap((place) => {
    const found = bindings.place(place);
    return found ? { ...found, part: place.part } : [];
  });
  const held: Held[] = [];
  for (const { table, column, part } of places) {
    if (part && part !== saved.grain) continue;
    const year = places.find((other) => other.table === table && other.part === 'year' && part !== 'year');
    const name = sqlName(column.name);
    const value = column.type.startsWith('date') ? `${name}::DATE` : name;
    const list = [year ? sqlName(year.column.name) : 'NULL', value].join(', ');
    const rows = await lookUp(
      `SELECT DISTINCT ${list} FROM ${sqlName(table.name)} WHERE ${name} IS NOT NULL ORDER BY ALL DESC`,
    );
    held.push(
      rows.flatMap(([inYear, cell]) =>
        cellPoints(String(cell), part, inYear ? parseInt(String(inYear)) : undefined, saved),
      ),
    );
  }
  return held.filter((points) => points.length > 0);
}

/** Of several columns the one that ends first counts, since a budget runs ahead of the actuals. */
export function latestHeld(held: Held[], saved: Point): Point | undefined {
  const latests = held.map((points) => inGrain(latestOf(points)!, saved.grain));
  return latests.sort((a, b) => Number(b.hasYear) - Number(a.hasYear) || a.index - b.index)[0];
}

function cellPoints(cell: string, part: Part | undefined, year: number | undefined, saved: Point): Point[] {
  if (part && /^\d+$/.test(cell))
    return [part === 'year' ? pointOf(part, Number(cell)) : pointOf(part, year, Number(cell))];
  return pointsIn(cell, saved).map((point) =>
    year && !point.hasYear ? pointOf(point.grain, year, point.index + 1) : point,
  );
}

function pointsIn(text: string, saved: Point): Point[] {
  return mentionsIn(text)
    .map(({ point }) => point)
    .filter(({ grain }) => !isFiner(saved.grain, grain));
}
