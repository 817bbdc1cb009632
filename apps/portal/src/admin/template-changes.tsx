import type { TemplateChange } from '@app/ekuaibao/expenses.contract.js';
import { Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { get } from '../api/queries.js';
import { connectionQuery } from '../expenses/expense-queries.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { Pending } from '../ui/pending.js';
import { Card } from './card.js';
import { Finding } from './finding.js';

export function TemplateChanges(): ReactNode {
  const { t } = useTranslation();
  const { data: changes, error } = useQuery(get<TemplateChange[]>('admin', 'expense', 'template-changes'));
  const connection = useQuery(connectionQuery);
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        {t('admin.templates.about')}
      </Text>
      {connection.data?.state === 'not_configured' && (
        <Finding status="skipped" text={connection.data.message} />
      )}
      <ErrorAlert error={connection.error} />
      {changes?.map((change) => <ChangeCard key={change.id} change={change} />) ?? <Pending error={error} />}
      {changes?.length === 0 && (
        <Text ta="center" py="xl">
          {t('admin.templates.empty')}
        </Text>
      )}
    </Stack>
  );
}

function ChangeCard({ change }: { change: TemplateChange }): ReactNode {
  const { t, i18n } = useTranslation();
  const kinds = (['added', 'removed', 'altered'] as const).filter((kind) => change[kind].length > 0);
  const noticed = (
    <Text component="time" size="xs" c="dimmed">
      {new Date(change.noticed_at).toLocaleString(i18n.language, { dateStyle: 'medium', timeStyle: 'short' })}
    </Text>
  );
  return (
    <Card title={change.template} aside={noticed}>
      <div>
        {kinds.map((kind) => (
          <Text key={kind} size="sm">
            {t(`admin.templates.${kind}`, {
              fields: new Intl.ListFormat(i18n.language).format(change[kind]),
            })}
          </Text>
        ))}
      </div>
    </Card>
  );
}
