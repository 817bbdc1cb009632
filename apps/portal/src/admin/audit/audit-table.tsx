import type { AuditEntryView } from '@app/audit/audit.contract.js';
import { Group, Table, Text } from '@mantine/core';
import { CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

const COLUMNS = ['time', 'actor', 'action', 'outcome'] as const;
const WIDTHS = {
  time: { base: '25%', sm: 215 },
  actor: { base: '21%', sm: 150 },
  action: undefined,
  outcome: { base: '22%', sm: 120 },
};
const MARKS = {
  success: null,
  failure: <CircleX color="var(--mantine-color-red-text)" />,
  unknown: <TriangleAlert color="var(--atrium-caution)" />,
};

export function AuditTable({ entries }: { entries: AuditEntryView[] }): ReactNode {
  const { t } = useTranslation();
  return (
    <div role="group" aria-label={t('admin.audit.title')} tabIndex={0} style={{ overflowX: 'auto' }}>
      <Table fz={{ base: 'xs', sm: 'sm' }} horizontalSpacing={6} layout="fixed" tabularNums>
        <Table.Thead c="dimmed">
          <Table.Tr>
            {COLUMNS.map((column) => (
              <Table.Th key={column} fw={500} w={WIDTHS[column]}>
                {t(`admin.audit.${column}`)}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody style={{ verticalAlign: 'top', overflowWrap: 'anywhere' }}>
          {entries.map((entry) => (
            <EntryRow key={entry.id} entry={entry} />
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}

function EntryRow({ entry }: { entry: AuditEntryView }): ReactNode {
  const { t, i18n } = useTranslation();
  const { time, actor, address, action, target, details, outcome, request_id } = entry;
  return (
    <Table.Tr>
      <Table.Td>
        <time dateTime={time} title={request_id ?? undefined}>
          {new Date(time).toLocaleString(i18n.language, { dateStyle: 'medium', timeStyle: 'medium' })}
        </time>
      </Table.Td>
      <Table.Td>
        {actor ?? t(address ? 'admin.audit.notLoggedIn' : 'admin.audit.onTheServer')}
        <Small>{address}</Small>
      </Table.Td>
      <Table.Td>
        {t(`admin.audit.actions.${action}`)} <b>{target}</b>
        <Small>
          {Object.entries(details)
            .map(([name, value]) => `${name}: ${value ?? '—'}`)
            .join(' · ')}
        </Small>
      </Table.Td>
      <Table.Td>
        <Group gap={6}>
          {t(`admin.audit.outcomes.${outcome}`)}
          {MARKS[outcome]}
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

function Small({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text size="xs" c="dimmed">
      {children}
    </Text>
  );
}
