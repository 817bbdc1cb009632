import type { OpenForm } from '@app/tasks/tasks.contract.js';
import { Anchor, Container, Paper, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { sessionsQuery } from '../api/queries.js';
import { Page } from '../shell/page.js';
import { Pending } from '../ui/pending.js';
import classes from './forms.module.css';
import { openFormsQuery } from './open-forms-query.js';

export function OpenFormsPage(): ReactNode {
  const { t } = useTranslation();
  const { data: forms, error } = useQuery(openFormsQuery);
  return (
    <Page title={t('forms.title')}>
      <Container w="100%" size={800} py="md">
        {forms ? (
          <Stack gap="sm">
            {forms.length === 0 && (
              <Text size="sm" c="dimmed" ta="center" py="lg">
                {t('forms.empty')}
              </Text>
            )}
            {forms.map((open) => (
              <OpenFormCard key={open.task_id} open={open} />
            ))}
          </Stack>
        ) : (
          <Pending error={error} />
        )}
      </Container>
    </Page>
  );
}

function OpenFormCard({ open: { task_id, session_id, form, expires_at } }: { open: OpenForm }): ReactNode {
  const { t, i18n } = useTranslation();
  const session = useQuery(sessionsQuery).data?.find(({ id }) => id === session_id);
  const time = new Date(expires_at).toLocaleString(i18n.language, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  const [opening, ...rest] = form.message.trim().split('\n');
  return (
    <Paper withBorder p="md" className={classes.card}>
      <Anchor component={Link} to={`/tasks/${task_id}`} lineClamp={3}>
        {opening || t('forms.task.title')}
      </Anchor>
      <Text size="sm" lineClamp={3} style={{ whiteSpace: 'pre-line' }}>
        {rest.map((line) => line.replace(/^- /, '')).join('\n')}
      </Text>
      <Text size="xs" c="dimmed" mt={4}>
        {[form.server_name, session?.title, t('forms.expires', { time })].filter(Boolean).join(' · ')}
      </Text>
    </Paper>
  );
}
