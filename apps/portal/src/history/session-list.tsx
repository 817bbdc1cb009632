import type { SessionView } from '@app/conversations/conversations.contract.js';
import { ActionIcon, Box, Text, UnstyledButton } from '@mantine/core';
import { Pencil, Trash2 } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { NavLink } from 'react-router';
import { sessionPath } from '../chat/session-path.js';
import { ASSISTANTS } from '../shell/assistants.js';
import classes from '../shell/shell.module.css';
import { focusHeading } from '../ui/focus-heading.js';
import { byDay } from './by-day.js';

const RenameDialog = lazy(async () => ({ default: (await import('./session-dialogs.js')).RenameDialog }));
const DeleteDialog = lazy(async () => ({ default: (await import('./session-dialogs.js')).DeleteDialog }));

const ACTIONS = [
  { label: 'history.renameNamed', icon: <Pencil />, Dialog: RenameDialog },
  { label: 'common.deleteNamed', icon: <Trash2 />, Dialog: DeleteDialog },
] as const;

interface Props {
  sessions: SessionView[];
  /** What stands for a session, where there is room for more than its title. */
  describe?: (session: SessionView) => ReactNode;
}

export function SessionList({ sessions, describe }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const [open, setOpen] = useState<{ Dialog: typeof RenameDialog; session: SessionView }>();
  const titled = sessions.map((session) => ({ ...session, title: session.title || t('history.untitled') }));

  const row = (session: SessionView): ReactNode => (
    <div key={session.id} className={classes.row} ref={passFocusOn}>
      <UnstyledButton component={NavLink} to={sessionPath(session)} className={classes.link}>
        <Box display="flex" c="dimmed" role="img" title={t(ASSISTANTS[session.assistant].name)}>
          {ASSISTANTS[session.assistant].icon}
        </Box>
        {describe?.(session) ?? (
          <Text span inherit truncate title={session.title}>
            {session.title}
          </Text>
        )}
      </UnstyledButton>
      <div className={classes.actions}>
        {ACTIONS.map(({ label, icon, Dialog }) => (
          <ActionIcon
            key={label}
            variant="subtle"
            color="gray"
            c="dimmed"
            fz="xs"
            aria-label={t(label, { name: session.title })}
            onClick={() => setOpen({ Dialog, session })}
          >
            {icon}
          </ActionIcon>
        ))}
      </div>
    </div>
  );

  return (
    <>
      {byDay(titled, i18n.language).map(([day, ofDay]) => (
        <div key={day} role="group" aria-label={day}>
          <Text size="xs" c="dimmed" fw={500} tt="capitalize" px={10} pt="md" pb={4} aria-hidden>
            {day}
          </Text>
          {ofDay.map(row)}
        </div>
      ))}
      <Suspense>{open && <open.Dialog session={open.session} onClose={() => setOpen(undefined)} />}</Suspense>
    </>
  );
}

/** A deleted row may leave only after its dialog has given the focus back to it. */
function passFocusOn(row: HTMLElement | null): () => void {
  return () => {
    if (row?.contains(document.activeElement)) focusHeading();
  };
}
