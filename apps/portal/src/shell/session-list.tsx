import type { SessionView } from '@app/conversations/conversations.contract.js';
import { ActionIcon, Box, Text, UnstyledButton } from '@mantine/core';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { GraduationCap, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { NavLink, useNavigate, useParams } from 'react-router';
import { sessionsQuery } from '../api/queries.js';
import { request } from '../api/request.js';
import { sessionPath } from '../chat/session-path.js';
import { Confirmation } from '../ui/confirmation.js';
import { ErrorAlert } from '../ui/error-alert.js';
import classes from './shell.module.css';

export function SessionList(): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const navigate = useNavigate();
  const { sessionId } = useParams();
  const { data: sessions, error } = useQuery(sessionsQuery);
  const [toDelete, setToDelete] = useState<SessionView>();

  const nameOf = (session: SessionView): string => session.title || t('chat.new');

  async function remove({ id, assistant }: SessionView): Promise<void> {
    await request('DELETE', `/sessions/${id}`);
    if (String(id) === sessionId)
      await navigate(assistant === 'bip' ? '/college' : '/', { replace: true, flushSync: true });
    await queryClient.invalidateQueries({ ...sessionsQuery, exact: true });
  }

  return (
    <Box flex={1} mt="md" style={{ overflowY: 'auto' }}>
      <Text size="xs" c="dimmed" fw={500} px={10} pb={6}>
        {t('sidebar.history')}
      </Text>
      {!sessions && <ErrorAlert error={error} />}
      {sessions?.length === 0 && (
        <Text size="sm" c="dimmed" px={10}>
          {t('sidebar.empty')}
        </Text>
      )}
      {sessions?.map((session) => (
        <div key={session.id} className={classes.row}>
          <UnstyledButton component={NavLink} to={sessionPath(session)} className={classes.link}>
            {session.assistant === 'bip' && <GraduationCap />}
            <Text span inherit truncate title={session.title}>
              {nameOf(session)}
            </Text>
          </UnstyledButton>
          <ActionIcon
            className={classes.action}
            variant="subtle"
            color="gray"
            c="dimmed"
            fz="xs"
            mr={4}
            aria-label={t('common.deleteNamed', { name: nameOf(session) })}
            onClick={() => setToDelete(session)}
          >
            <Trash2 />
          </ActionIcon>
        </div>
      ))}
      {toDelete && (
        <Confirmation
          title={t('sidebar.deleteTitle')}
          text={t('sidebar.deleteText', { name: nameOf(toDelete) })}
          verb={t('common.delete')}
          action={() => remove(toDelete)}
          onClose={() => setToDelete(undefined)}
        />
      )}
    </Box>
  );
}
