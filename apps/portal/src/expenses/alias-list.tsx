import type { AliasView } from '@app/ekuaibao/expenses.contract.js';
import { ActionIcon, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../api/request.js';
import { Confirmation } from '../ui/confirmation.js';
import { Pending } from '../ui/pending.js';
import { aliasesQuery } from './expense-queries.js';
import classes from './expenses.module.css';

export function AliasList(): ReactNode {
  const { t } = useTranslation();
  const { data: aliases, error } = useQuery(aliasesQuery);
  if (!aliases) return <Pending error={error} />;
  return (
    <Stack>
      <Text size="sm" c="dimmed">
        {t('expenses.aliases.about')}
      </Text>
      <div>
        {aliases.map((alias) => (
          <AliasRow key={alias.id} alias={alias} />
        ))}
      </div>
      {aliases.length === 0 && (
        <Text c="dimmed" ta="center" py="xl">
          {t('expenses.aliases.empty')}
        </Text>
      )}
    </Stack>
  );
}

function AliasRow({ alias }: { alias: AliasView }): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const [isDeleting, dialog] = useDisclosure();
  const { phrase, field, value, confidence, importance } = alias;
  const meaning = t(`expenses.aliases.${value === null ? 'namesField' : 'meansValue'}`, {
    phrase,
    field,
    value,
  });
  const origin = [
    value !== null && field,
    t(`expenses.aliases.origin.${alias.origin}`),
    importance !== null && t('expenses.aliases.importance', { importance }),
    confidence !== null && t('expenses.aliases.confidence', { confidence }),
  ];

  async function remove(): Promise<void> {
    await request('DELETE', `/expense/aliases/${alias.id}`);
    await queryClient.invalidateQueries(aliasesQuery);
  }

  return (
    <article className={classes.listed}>
      <div>
        <Text>{meaning}</Text>
        <Text size="xs" c="dimmed">
          {origin.filter(Boolean).join(' · ')}
        </Text>
      </div>
      {alias.can_delete && (
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label={t('common.deleteNamed', { name: phrase })}
          onClick={dialog.open}
        >
          <Trash2 />
        </ActionIcon>
      )}
      {isDeleting && (
        <Confirmation
          title={t('expenses.aliases.deleteTitle')}
          text={meaning}
          verb={t('common.delete')}
          action={remove}
          onClose={dialog.close}
        />
      )}
    </article>
  );
}
