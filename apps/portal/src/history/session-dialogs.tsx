import type { SessionChange, SessionView } from '@app/conversations/conversations.contract.js';
import { Button, Group, Stack, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { type QueryClient, useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode, SyntheticEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useNavigate } from 'react-router';
import { sessionsQuery } from '../api/queries.js';
import { request } from '../api/request.js';
import { sessionPath } from '../chat/session-path.js';
import { ASSISTANTS } from '../shell/assistants.js';
import { Confirmation } from '../ui/confirmation.js';
import { Dialog } from '../ui/dialog.js';

interface Props {
  session: SessionView;
  onClose: () => void;
}

export function RenameDialog({ session, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const [title, setTitle] = useInputState(session.title);
  const rename = useMutation({
    mutationFn: (body: SessionChange) => request('PUT', `/sessions/${session.id}`, body),
    onSuccess: () => refreshLists(queryClient).then(onClose),
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    rename.mutate({ title });
  }

  return (
    <Dialog title={t('history.renameTitle')} onClose={onClose} centered>
      <Stack component="form" onSubmit={submit}>
        <TextInput
          label={t('history.name')}
          maxLength={200}
          data-autofocus
          error={rename.error?.message}
          value={title}
          onChange={setTitle}
          onFocus={({ target }) => target.select()}
        />
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={onClose}>
            {t('common.cancel')}
          </Button>
          <Button type="submit" disabled={!title.trim()} loading={rename.isPending}>
            {t('history.rename')}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}

export function DeleteDialog({ session, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const navigate = useNavigate();
  const isShown = useLocation().pathname === sessionPath(session);

  async function remove(): Promise<void> {
    await request('DELETE', `/sessions/${session.id}`);
    if (isShown) await navigate(ASSISTANTS[session.assistant].home, { replace: true, flushSync: true });
    await refreshLists(queryClient);
  }

  return (
    <Confirmation
      title={t('history.deleteTitle')}
      text={t('history.deleteText', { name: session.title })}
      verb={t('common.delete')}
      action={remove}
      onClose={onClose}
    />
  );
}

/** The list and its searches, but not the messages beneath it. */
function refreshLists(queryClient: QueryClient): Promise<void> {
  return queryClient.invalidateQueries({
    ...sessionsQuery,
    predicate: ({ queryKey }) => queryKey.length <= 2,
  });
}
