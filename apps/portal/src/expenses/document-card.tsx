import type { ExpenseDocument } from '@app/ekuaibao/expenses.contract.js';
import { Alert, Button, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { CircleAlert, EyeOff, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { request } from '../api/request.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { Holder, Particulars, StateBadge } from './document-state.js';
import { documentPath } from './expense-queries.js';
import { expenseTaskPath } from './expense-tasks.js';
import { OpenInEkuaibao } from './open-in-ekuaibao.js';
import { Sheet, SheetRow } from './sheet.js';

interface Props {
  document: ExpenseDocument;
  /** What has just happened to it, in the server's words. */
  news?: string;
}

export function DocumentCard({ document, news }: Props): ReactNode {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const route = `/expense${documentPath(document.code)}`;
  const submit = useMutation({
    mutationFn: () => request<{ task_id: string }>('POST', `${route}/submit`),
    onSuccess: ({ task_id }) => navigate(expenseTaskPath(task_id)),
  });

  return (
    <Paper component="article" withBorder shadow="xs" p="md">
      <Stack>
        <div>
          <Group justify="space-between" gap="xs" mb={4}>
            <Title order={2} size="h4">
              {document.title}
            </Title>
            <StateBadge document={document} />
          </Group>
          <Text size="sm" c="dimmed">
            <Particulars document={document} />
          </Text>
        </div>
        {news && <Text>{news}</Text>}
        {!(news && document.state === 'draft') && <Whereabouts document={document} />}
        <Sheet>
          {document.fields.map(({ name, label, value }) => (
            <SheetRow key={name} label={label}>
              <Text style={{ whiteSpace: 'pre-wrap' }}>{value}</Text>
            </SheetRow>
          ))}
        </Sheet>
        <ErrorAlert error={submit.error} />
        <Group gap="xs">
          {document.can_submit && (
            <Button loading={submit.isPending} onClick={({ detail }) => detail <= 1 && submit.mutate()}>
              {t('expenses.card.submit')}
            </Button>
          )}
          <OpenInEkuaibao path={`${route}/link`}>{t('expenses.documents.open')}</OpenInEkuaibao>
        </Group>
      </Stack>
    </Paper>
  );
}

function Whereabouts({ document: { state, held_by, rejection } }: { document: ExpenseDocument }): ReactNode {
  const { t } = useTranslation();
  const note = { role: 'note', p: 'sm' };
  if (state === 'draft') {
    return (
      <Alert {...note} color="gray" icon={<EyeOff />}>
        {t('expenses.documents.unseen')}
      </Alert>
    );
  }
  if (rejection) {
    return (
      <Alert {...note} color="red" icon={<CircleAlert />}>
        {t('expenses.documents.rejection', { rejection })}
      </Alert>
    );
  }
  return (
    held_by && (
      <Alert {...note} color="indigo" icon={<UserRound />}>
        <Holder {...held_by} />
      </Alert>
    )
  );
}
