import type { TemplateChange } from '@app/ekuaibao/expenses.contract.js';
import { Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { get } from '../api/queries.js';
import { Pending } from '../ui/pending.js';
import classes from './expenses.module.css';

export function TemplateChanges(): ReactNode {
  const { t } = useTranslation();
  const { data: changes, error } = useQuery(get<TemplateChange[]>('admin', 'expense', 'template-changes'));
  return (
    <Stack component="section" gap="xs">
      <Title order={2} size="h4">
        {t('expenses.changes.title')}
      </Title>
      <Text size="sm" c="dimmed">
        {t(changes?.length === 0 ? 'expenses.changes.empty' : 'expenses.changes.about')}
      </Text>
      <div>
        {changes?.map((change) => <ChangeRow key={change.id} change={change} />) ?? <Pending error={error} />}
      </div>
    </Stack>
  );
}

function ChangeRow({ change }: { change: TemplateChange }): ReactNode {
  const { t, i18n } = useTranslation();
  const kinds = (['added', 'removed', 'altered'] as const).filter((kind) => change[kind].length > 0);
  return (
    <article className={classes.listed}>
      <div>
        <Text fw={500}>{change.template}</Text>
        {kinds.map((kind) => (
          <Text key={kind} size="sm">
            {t(`expenses.changes.${kind}`, {
              fields: new Intl.ListFormat(i18n.language).format(change[kind]),
            })}
          </Text>
        ))}
      </div>
      <Text component="time" size="xs" c="dimmed" flex="none">
        {new Date(change.noticed_at).toLocaleString(i18n.language, {
          dateStyle: 'medium',
          timeStyle: 'short',
        })}
      </Text>
    </article>
  );
}
