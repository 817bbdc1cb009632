import type { RawGrid } from '@app/sheets/reading.contract.js';
import { Text } from '@mantine/core';
import { Fragment, type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { columnLetters, formatRange, parseRange, type Range } from './range.js';
import { type RowRole, rowRoles, toggleRow } from './row-roles.js';
import classes from './sheet-grid.module.css';
import type { TableDraft, TableFields } from './table-draft.js';
import { useRangeDrag } from './use-range-drag.js';

const ROWS_ABOVE_TABLE = 3;
const NUMBER = /^[-+(]?[\d,.]+[%)]?$/;
const ARROW_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

interface Props {
  grid: RawGrid;
  draft: TableDraft;
  onChange: (change: Partial<TableFields>) => void;
}

/** An excerpt of a sheet as it was saved, with one table outlined and the role of each of its rows. */
export function SheetGrid({ grid, draft, onChange }: Props): ReactNode {
  const { t } = useTranslation();
  const frame = useRef<HTMLDivElement>(null);
  const dragging = useRangeDrag((range) => onChange({ range: formatRange(range) }));
  const roleOf = rowRoles(draft);
  const typed = parseRange(draft.range);
  const range = typed && { ...typed, bottom: Math.min(typed.bottom, grid.row_count) };
  const width = Math.max(...grid.rows.map(({ cells }) => cells.length), 1);
  const columns = Array.from({ length: width }, (_, index) => index + 1);

  // Only when the table is opened: later, the grid would move under a dragging pointer.
  const [firstInView] = useState(
    grid.rows.find(({ row }) => row >= (range?.top ?? 1) - ROWS_ABOVE_TABLE)?.row,
  );
  useEffect(() => {
    const row = frame.current?.querySelector<HTMLElement>(`[data-row="${firstInView}"]`);
    if (row) frame.current?.scrollTo({ top: row.offsetTop - row.offsetHeight });
  }, [firstInView]);

  return (
    <>
      <div
        ref={frame}
        className={classes.frame}
        role="region"
        aria-label={t('reading.sheet')}
        tabIndex={0}
        onKeyDown={moveBetweenRows}
      >
        <table className={classes.grid}>
          <thead>
            <tr>
              <td />
              {columns.map((column) => (
                <th key={column} scope="col">
                  {columnLetters(column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {grid.rows.map(({ row, cells }, index) => (
              <Fragment key={row}>
                <Gap first={(grid.rows[index - 1]?.row ?? 0) + 1} last={row - 1} width={width} />
                <tr data-row={row} data-role={roleOf(row)}>
                  <RowHead row={row} role={roleOf(row)} onToggle={() => onChange(toggleRow(draft, row))} />
                  {columns.map((column) => (
                    <td
                      key={column}
                      title={cells[column - 1]}
                      data-number={NUMBER.test(cells[column - 1] ?? '') || undefined}
                      data-table={range && placeIn(range, row, column)}
                      {...dragging({ row, column })}
                    >
                      {cells[column - 1]}
                    </td>
                  ))}
                </tr>
              </Fragment>
            ))}
            <Gap first={(grid.rows.at(-1)?.row ?? 0) + 1} last={grid.row_count} width={width} />
          </tbody>
        </table>
      </div>
      {width < grid.column_count && (
        <Text size="xs" c="dimmed" mt={4}>
          {t('reading.shownColumns', { shown: width, count: grid.column_count })}
        </Text>
      )}
    </>
  );
}

function RowHead({ row, role, onToggle }: { row: number; role?: RowRole; onToggle: () => void }): ReactNode {
  const { t } = useTranslation();
  return (
    <th scope="row">
      <label className={classes.rowHead}>
        <span className={classes.number}>{row}</span>
        {role && role !== 'header' && (
          <input
            type="checkbox"
            tabIndex={-1}
            aria-label={t('reading.countRow', { row })}
            checked={role === 'data'}
            onChange={onToggle}
          />
        )}
        {role && role !== 'data' && t(`reading.roles.${role}`)}
      </label>
    </th>
  );
}

/** Names the edges of the outline that a cell lies on. Undefined for a cell outside the table. */
function placeIn({ top, left, bottom, right }: Range, row: number, column: number): string | undefined {
  if (row < top || row > bottom || column < left || column > right) return undefined;
  const edges = [
    row === top && 'top',
    row === bottom && 'bottom',
    column === left && 'left',
    column === right && 'right',
  ];
  return edges.filter(Boolean).join(' ');
}

function Gap({ first, last, width }: { first: number; last: number; width: number }): ReactNode {
  const { t } = useTranslation();
  if (first > last) return null;
  return (
    <tr className={classes.gap}>
      <th scope="row">⋮</th>
      <td colSpan={width}>{t('reading.gap', { count: last - first + 1, first, last })}</td>
    </tr>
  );
}

/** The grid is one stop for the Tab key, and the arrow keys go from row to row. */
function moveBetweenRows(event: KeyboardEvent<HTMLElement>): void {
  const step = ARROW_STEPS[event.key];
  const boxes = [...event.currentTarget.querySelectorAll('input')];
  const next = step && boxes[boxes.findIndex((box) => box === event.target) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
}
