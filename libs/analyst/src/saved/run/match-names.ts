import Fuse from 'fuse.js';
import type { Catalog, CatalogTable } from '../../catalog.js';
import type { NeededTable } from '../../saved.contract.js';
import { isFiner } from '../../selection/periods.js';
import { everyTable, sameName } from '../names.js';
import { type Move, moved } from '../periods/calendar.js';
import { meaningOf, replaceMentions } from '../periods/written.js';

const suffixOf = (name: string): string | undefined => /_(long|totals)$/.exec(name)?.[0];

/** The name that something named for its period has after a move. */
export function movedName(name: string, move: Move | undefined): string {
  if (!move) return name;
  return replaceMentions(name, (mention) =>
    isFiner(mention.point.grain, move.from.grain) ? mention.text : mention.write(moved(mention.point, move)),
  );
}

/** Takes 04月 for 4月, but never one name for another. */
export function findNamed<Item extends { name: string }>(items: Item[], wanted: string): Item | undefined {
  return (
    items.find(({ name }) => sameName(name, wanted)) ??
    items.find(({ name }) => meaningOf(name) === meaningOf(wanted))
  );
}

/** By the name that code uses, or by its sheet's. */
export function findTable(catalog: Catalog, wanted: string): CatalogTable | undefined {
  const onSheet = catalog.tables.filter(({ sheet }) => sameName(sheet, wanted));
  return findNamed(everyTable(catalog), wanted) ?? (onSheet.length === 1 ? onSheet[0] : undefined);
}

/** A CSV's table is named after its file, so next month's has another name. */
export function onlyTable(catalog: Catalog, needed: NeededTable): CatalogTable | undefined {
  if (!needed.any_name || catalog.tables.length > 1) return undefined;
  return everyTable(catalog).find(({ name }) => suffixOf(name) === suffixOf(needed.name));
}

/** The table that has most of the needed columns, and of several the one with the nearest name. */
export function suggestTable(catalog: Catalog, needed: NeededTable): string | undefined {
  const shared = ({ columns }: CatalogTable): number =>
    needed.columns.filter(({ name }) => findNamed(columns, name)).length;
  const most = Math.max(...everyTable(catalog).map(shared));
  const names = everyTable(catalog)
    .filter((table) => shared(table) === most)
    .map(({ name }) => name);
  return nearest(needed.name, names) ?? (most > 0 ? names[0] : undefined);
}

export function nearest(wanted: string, names: string[]): string | undefined {
  return new Fuse(names, { threshold: 0.5, ignoreLocation: true }).search(wanted)[0]?.item;
}
