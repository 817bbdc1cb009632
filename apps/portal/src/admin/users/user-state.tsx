import type { UserView } from '@app/accounts/accounts.contract.js';
import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

const COLORS = { online: 'green', offline: 'gray', disabled: 'red' };

export function UserState({ user }: { user: UserView }): ReactNode {
  const { t } = useTranslation();
  const presence = user.online ? 'online' : 'offline';
  const state = user.is_active ? presence : 'disabled';
  return (
    <Badge variant="dot" color={COLORS[state]} tt="none" fw={500} fz="xs" miw="max-content">
      {t(`admin.users.${state}`)}
    </Badge>
  );
}
