import type { RawGrid } from '@app/sheets/reading.contract.js';
import { Text } from '@mantine/core';
import { Fragment, type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { columnLetters, parseRange, type Range } from './range.js';
import { type RowRole, rowRoles, toggleRow } from './row-roles.js';
import classes from './sheet-grid.module.css';
import type { TableDraft, TableFields } from './table-draft.js';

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
  const roleOf = rowRoles(draft);
  const typed = parseRange(draft.range);
  const range = typed && { ...typed, bottom: Math.min(typed.bottom, grid.row_count) };
  const width = Math.max(...grid.rows.map(({ cells }) => cells.length), 1);
  const columns = Array.from({ length: width }, (_, index) => index + 1);

  const firstInView = grid.rows.find(({ row }) => row >= (range?.top ?? 1) - ROWS_ABOVE_TABLE)?.row;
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
                <Row
                  row={row}
                  cells={columns.map((column) => cells[column - 1] ?? '')}
                  role={roleOf(row)}
                  range={range}
                  onToggle={() => onChange(toggleRow(draft, row))}
                />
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

interface RowProps {
  row: number;
  cells: string[];
  role?: RowRole;
  range?: Range;
  onToggle: () => void;
}

function Row({ row, cells, role, range, onToggle }: RowProps): ReactNode {
  const { t } = useTranslation();
  const canToggle = role !== undefined && role !== 'header';
  const label = (
    <>
      <span className={classes.number}>{row}</span> {role && t(`reading.roles.${role}`)}
    </>
  );
  return (
    <tr data-row={row} data-role={role} onClick={canToggle ? onToggle : undefined}>
      <th scope="row">
        {canToggle ? (
          <button type="button" tabIndex={-1} aria-pressed={role === 'data'}>
            {label}
          </button>
        ) : (
          label
        )}
      </th>
      {cells.map((cell, index) => (
        <td
          key={index}
          title={cell}
          data-number={NUMBER.test(cell) || undefined}
          data-table={role && range && placeIn(range, row, index + 1)}
        >
          {cell}
        </td>
      ))}
    </tr>
  );
}

/** Names the edges of the outline that a cell lies on. Undefined for a cell beside the table. */
function placeIn({ top, left, bottom, right }: Range, row: number, column: number): string | undefined {
  if (column < left || column > right) return undefined;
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
  const buttons = [...event.currentTarget.querySelectorAll('button')];
  const next = step && buttons[buttons.findIndex((button) => button === event.target) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
}
