import type { Timeline } from './timeline.js';

/** Dates that all fall on one day of the month stand for whole months, quarters or years. NULL for any others. */
const MONTHS_APART = `CASE
    WHEN count(DISTINCT day(day)) > 1 AND bool_or(day <> last_day(day)) THEN NULL
    WHEN count(day) = 1 THEN 1
    WHEN bool_and(month(day) = 1) OR bool_and(month(day) = 12) THEN 12
    WHEN count(DISTINCT month(day)) > 1 AND (bool_and(month(day) % 3 = 1) OR bool_and(month(day) % 3 = 0)) THEN 3
    ELSE 1 END`;

/** Defines `extent`, whose `first_day` and `last_day` bound the time for which `table` has a value in `cellSql`. */
export function extentSql(
  table: string,
  timeline: Pick<Timeline, 'grain' | 'daySql'>,
  cellSql: string,
): string {
  const apart = { day: MONTHS_APART, month: '1', quarter: '3', year: '12' }[timeline.grain];
  return `spacing AS (
  SELECT min(day) AS first_date, max(day) AS last_date, ${apart} AS apart
  FROM (SELECT DISTINCT ${timeline.daySql} AS day FROM ${table} WHERE ${cellSql} IS NOT NULL)),
extent AS (
  SELECT first_date, last_date, coalesce(apart, 1) AS months_apart,
    coalesce(time_bucket(to_months(apart), first_date), first_date)::DATE AS first_day,
    coalesce(time_bucket(to_months(apart), last_date) + to_months(apart) - INTERVAL 1 day, last_date)::DATE AS last_day
  FROM spacing)`;
}
