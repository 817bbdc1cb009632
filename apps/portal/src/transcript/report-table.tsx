import { VisuallyHidden } from '@mantine/core';
import { Children, type PropsWithChildren, type ReactElement, type ReactNode } from 'react';
import type { DataTableProps } from '../ui/data-table.js';
import classes from './report.module.css';

export type Lead = DataTableProps['lead'];

const partsOf = (children: ReactNode): ReactNode[] =>
  (Children.toArray(children) as ReactElement<PropsWithChildren>[]).map(({ props }) => props.children);

/** `children` are the head and the body of a Markdown table. */
export function ReportTable({ lead, children }: PropsWithChildren<{ lead: Lead }>): ReactNode {
  const [head, body] = partsOf(children);
  return (
    <div className={classes.table} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {lead && (
              <th className={classes.lead}>
                <VisuallyHidden>{lead.heading}</VisuallyHidden>
              </th>
            )}
            {partsOf(head)[0]}
          </tr>
        </thead>
        <tbody>
          {partsOf(body).map((cells, row) => (
            <tr key={row}>
              {lead && <td className={classes.lead}>{lead.cells[row]}</td>}
              {cells}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
