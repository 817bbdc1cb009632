import type { FileDetail } from '@app/files/files.contract.js';
import { Button, Text, VisuallyHidden } from '@mantine/core';
import { type KeyboardEvent, type ReactNode, useId, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { parseRange } from '../reading/range.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { columnEdges, columnWindow, HEADER_HEIGHT, indexesOf, ROW_HEIGHT, rowWindow } from './geometry.js';
import { type Cursor, moveCursor } from './move-cursor.js';
import classes from './row-grid.module.css';
import { useRows } from './use-rows.js';
import { useViewport } from './use-viewport.js';

/** Every row of a table as questions see it. Only the cells in view are in the document. */
export function RowGrid({ file, index }: { file: FileDetail; index: number }): ReactNode {
  const { t } = useTranslation();
  const cursorId = useId();
  const { sheet, range, columns, rows: rowCount } = file.tables[index]!;
  const edges = useMemo(() => columnEdges(columns, parseRange(range)!.bottom), [columns, range]);
  const [ref, viewport] = useViewport();
  const [cursor, setCursor] = useState<Cursor>({ row: 0, column: 0 });

  const rows = rowWindow(rowCount, viewport);
  const shownColumns = indexesOf(columnWindow(edges, viewport));
  const { rowAt, error, retry } = useRows(file, index, rows);
  const isCursorShown =
    cursor.row >= rows.first && cursor.row < rows.end && shownColumns.includes(cursor.column);
  const cursorRow = rowAt(cursor.row);

  function move(event: KeyboardEvent<HTMLElement>): void {
    const inView = viewport.height - HEADER_HEIGHT;
    const last = { row: rowCount - 1, column: columns.length - 1 };
    const to = moveCursor(event, cursor, last, Math.floor(inView / ROW_HEIGHT));
    if (!to) return;
    event.preventDefault();
    setCursor(to);
    const [grid, top] = [event.currentTarget, to.row * ROW_HEIGHT];
    grid.scrollTo(
      Math.min(
        edges[to.column]! - edges[0]!,
        Math.max(grid.scrollLeft, edges[to.column + 1]! - viewport.width),
      ),
      Math.min(
        top / rows.scale,
        Math.max(grid.scrollTop, Math.ceil((top + ROW_HEIGHT - inView) / rows.scale)),
      ),
    );
  }

  const cellProps = (column: number): object => ({
    'aria-colindex': column + 2,
    'data-type': columns[column]!.type,
    style: { left: edges[column], width: edges[column + 1]! - edges[column]! },
  });

  return (
    <div className={classes.frame}>
      <div
        ref={ref}
        className={classes.grid}
        role="grid"
        tabIndex={0}
        aria-label={t('sheet.rowsOf', { name: sheet })}
        aria-readonly
        aria-rowcount={rowCount + 1}
        aria-colcount={columns.length + 1}
        aria-activedescendant={isCursorShown ? cursorId : undefined}
        onKeyDown={move}
      >
        <div role="row" aria-rowindex={1} style={{ width: edges.at(-1), height: HEADER_HEIGHT }}>
          <div role="columnheader" aria-colindex={1} className={classes.number} style={{ width: edges[0] }}>
            <VisuallyHidden>{t('sheet.rowNumber')}</VisuallyHidden>
          </div>
          {shownColumns.map((column) => {
            const { name, letter, type, unit } = columns[column]!;
            return (
              <div key={column} role="columnheader" title={name} {...cellProps(column)}>
                {name}
                <small>{`${letter} · ${unit ?? t(`files.types.${type}`)}`}</small>
              </div>
            );
          })}
        </div>
        <div role="rowgroup" style={{ width: edges.at(-1), height: rows.height }}>
          {indexesOf(rows).map((at, place) => {
            const row = rowAt(at);
            const style = { top: rows.top + place * ROW_HEIGHT, height: ROW_HEIGHT };
            return (
              <div key={at} role="row" aria-rowindex={at + 2} aria-busy={!row} style={style}>
                <div
                  role="rowheader"
                  aria-colindex={1}
                  className={classes.number}
                  style={{ width: edges[0] }}
                >
                  {row?.row ?? '…'}
                </div>
                {shownColumns.map((column) => (
                  <div
                    key={column}
                    role="gridcell"
                    id={at === cursor.row && column === cursor.column ? cursorId : undefined}
                    onClick={() => setCursor({ row: at, column })}
                    {...cellProps(column)}
                  >
                    {row?.cells[column]}
                  </div>
                ))}
              </div>
            );
          })}
        </div>
      </div>
      <ErrorAlert error={error} radius={0} flex="none" />
      <div className={classes.status}>
        {/* A cell may be too narrow for its value. */}
        <div className={classes.value}>
          {cursorRow && (
            <>
              <b>{`${columns[cursor.column]!.letter}${cursorRow.row}`}</b> {cursorRow.cells[cursor.column]}
            </>
          )}
        </div>
        {error && (
          <Button variant="default" size="compact-xs" onClick={retry}>
            {t('sheet.retry')}
          </Button>
        )}
        <Text span inherit c="dimmed">
          {t('common.rows', { count: rowCount })}
        </Text>
      </div>
    </div>
  );
}
