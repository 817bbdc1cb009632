import type { Counts } from '@app/ops/ops.contract.js';
import { Divider, Table } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Card } from '../card.js';

const TASKS = ['analyst', 'ekuaibao', 'bip', 'other'] as const;
const MODEL = ['model_calls', 'prompt_tokens', 'completion_tokens'] as const;

interface Row {
  name: ReactNode;
  counts: Counts;
}

export function UsageTable({
  by,
  rows,
  total,
}: {
  by: 'user' | 'day';
  rows: Row[];
  total: Counts;
}): ReactNode {
  const { t } = useTranslation();
  const title = t(`admin.usage.by.${by}`);
  const headings = [
    ...TASKS.map((one) => t(`admin.assistants.${one}`)),
    ...MODEL.map((one) => t(`admin.usage.${one}`)),
  ];
  return (
    <Card title={title}>
      <div role="group" aria-label={title} tabIndex={0} style={{ overflowX: 'auto', whiteSpace: 'nowrap' }}>
        <Table tabularNums>
          <Table.Thead c="dimmed">
            <Table.Tr bd={0}>
              <Table.Th rowSpan={2} w="20%" fw={500} style={{ verticalAlign: 'bottom' }}>
                {t(`admin.usage.${by}`)}
              </Table.Th>
              <GroupHeading span={TASKS.length} text={t('admin.usage.tasks')} />
              <GroupHeading span={MODEL.length} text={t('admin.usage.model')} />
            </Table.Tr>
            <Table.Tr>
              {headings.map((heading) => (
                <Table.Th key={heading} ta="right" fw={500}>
                  {heading}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map((row, index) => (
              <CountsRow key={index} {...row} />
            ))}
          </Table.Tbody>
          <Table.Tfoot fw={600} bg="var(--atrium-surface)">
            <CountsRow name={t('admin.usage.total')} counts={total} />
          </Table.Tfoot>
        </Table>
      </div>
    </Card>
  );
}

function GroupHeading({ span, text }: { span: number; text: string }): ReactNode {
  return (
    <Table.Th colSpan={span} ta="center" pb={0}>
      {text}
      <Divider mt={4} aria-hidden />
    </Table.Th>
  );
}

function CountsRow({ name, counts }: Row): ReactNode {
  const { i18n } = useTranslation();
  return (
    <Table.Tr>
      <Table.Th scope="row" fw="inherit">
        {name}
      </Table.Th>
      {[...TASKS.map((one) => `${one}_tasks` as const), ...MODEL].map((column) => (
        <Table.Td key={column} ta="right">
          {column.endsWith('_tokens') && counts.estimated_calls > 0 && '≈ '}
          {counts[column].toLocaleString(i18n.language)}
        </Table.Td>
      ))}
    </Table.Tr>
  );
}
