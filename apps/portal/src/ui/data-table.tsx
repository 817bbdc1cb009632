import { Table, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './data-table.module.css';

type Cell = string | number | boolean | null;

export interface DataTableProps {
  label: string;
  columns: string[];
  rows: Cell[][];
  /** A cell to point out and scroll to. */
  marked?: { row: number; column: number };
  /** A column of controls before the data. */
  lead?: { heading: string; cells: ReactNode[] };
}

/** Cells exactly as the server gave them: nothing is rounded or reformatted. */
export function DataTable({ label, columns, rows, marked, lead }: DataTableProps): ReactNode {
  const align = columns.map((_, index) => (rows.every((row) => fitsNumbers(row[index])) ? 'right' : 'left'));
  return (
    <div className={classes.frame} role="region" aria-label={label} tabIndex={0}>
      <Table stickyHeader tabularNums horizontalSpacing="sm">
        <Table.Thead>
          <Table.Tr>
            {lead && (
              <Table.Th w={0}>
                <VisuallyHidden>{lead.heading}</VisuallyHidden>
              </Table.Th>
            )}
            {columns.map((name, index) => (
              <Table.Th key={index} ta={align[index]}>
                {name}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, rowIndex) => (
            <Table.Tr key={rowIndex}>
              {lead && <td>{lead.cells[rowIndex]}</td>}
              {row.map((cell, index) => (
                <td key={index} style={{ textAlign: align[index] }}>
                  {marked?.row === rowIndex && marked.column === index ? (
                    <mark ref={reveal}>{String(cell)}</mark>
                  ) : (
                    String(cell ?? '')
                  )}
                </td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}

/** Scrolls the table alone, and leaves the page where it is. */
function reveal(mark: HTMLElement | null): void {
  const [cell, frame] = [mark?.closest('td'), mark?.closest('[role=region]')];
  if (cell && frame)
    frame.scrollTo(
      cell.offsetLeft + cell.offsetWidth - frame.clientWidth,
      cell.offsetTop - frame.clientHeight / 2,
    );
}

function fitsNumbers(cell: Cell | undefined): boolean {
  return cell === null || typeof cell === 'number' || /^-?\d+(\.\d+)?$/.test(String(cell));
}
