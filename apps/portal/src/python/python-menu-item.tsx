import { Badge, Menu } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { pythonQuery } from './python-dialog.js';

export function PythonMenuItem({ onClick }: { onClick: () => void }): ReactNode {
  const { t } = useTranslation();
  const { data: status } = useQuery(pythonQuery);
  const badge = status && (
    <Badge variant="light" color={status.available ? 'green' : 'gray'} tt="none">
      {t(status.available ? 'python.on' : 'python.off')}
    </Badge>
  );

  return (
    <Menu.Item leftSection={<SquareTerminal />} rightSection={badge} onClick={onClick}>
      {t('python.title')}
    </Menu.Item>
  );
}
