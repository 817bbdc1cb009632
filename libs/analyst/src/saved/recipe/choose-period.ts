import type { NeededTable, Recipe } from '../../saved.contract.js';
import { FINEST_FIRST } from '../../selection/periods.js';
import { IN_A_YEAR, inGrain, latestOf, type Point, stepsOf } from '../periods/calendar.js';
import { mentionsIn, pointText } from '../periods/written.js';
import type { PeriodUse } from './period-uses.js';
import type { ReadCode, StoredColumn } from './read-code.js';

/**
 * The period that an analysis is about: the latest that its constants and names stand for. There is none when they
 * are more than a period and its comparisons, since January to March may be a quarter or the year so far.
 */
export function choosePeriod(tables: NeededTable[], codes: ReadCode[], uses: PeriodUse[]): Recipe['period'] {
  // The date in the name of a lone CSV may be the day of its export.
  const names = [...tables.filter(({ any_name }) => !any_name), ...tables.flatMap(({ columns }) => columns)];
  const named = names.flatMap(({ name }) => mentionsIn(name).map(({ point }) => point));
  const points = [...named, ...uses.flatMap((use) => use.points)];
  const grain = FINEST_FIRST.find((one) => points.some((point) => point.grain === one));
  const period = latestOf(points.filter((point) => point.grain === grain));
  if (!period || !points.every((point) => isCompared(point, period))) return undefined;

  const tested = uses.flatMap(({ piece, points, how }) => {
    const isOwn = points.some((point) => stepsOf({ from: point, to: period }, point.grain) === 0);
    return isOwn && piece.against ? { ...piece.against, part: how.year_of ? 'year' : how.part } : [];
  });
  const columns = (tested.length > 0 ? tested : dateColumns(codes)).map(({ table, column, ...rest }) => ({
    table: table.name,
    column: column.name,
    ...(column.type.startsWith('date') ? {} : rest),
  }));
  return {
    value: pointText(period),
    columns: [...new Map(columns.map((place) => [JSON.stringify(place), place])).values()],
  };
}

/** The period itself, the one before it, or the same a year or a week earlier. */
function isCompared(point: Point, period: Point): boolean {
  if (point.grain === 'year' && !period.hasYear) return true;
  const back = stepsOf({ from: point, to: inGrain(period, point.grain) }, point.grain);
  return [0, 1, point.grain === 'day' ? 7 : IN_A_YEAR[point.grain]].includes(back);
}

/** For a period that is tested against something computed. */
function dateColumns(codes: ReadCode[]): StoredColumn[] {
  const holdsPeriods = ({ column: { type, max } }: StoredColumn): boolean =>
    type.startsWith('date') || (type === 'text' && mentionsIn(max ?? '').some(({ isWeak }) => !isWeak));
  return codes.flatMap(({ columns }) => columns).filter(holdsPeriods);
}
