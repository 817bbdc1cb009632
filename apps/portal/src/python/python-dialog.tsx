import type { PythonStatus } from '@app/analyst/python.contract.js';
import { Alert, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { get } from '../api/queries.js';
import { Dialog } from '../ui/dialog.js';
import { Pending } from '../ui/pending.js';

export const pythonQuery = get<PythonStatus>('admin', 'python');

export function PythonDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  // Asked anew on opening, so that the reason is in the language now in use.
  const { data: status, error } = useQuery({ ...pythonQuery, staleTime: 0 });

  return (
    <Dialog title={t('python.title')} onClose={onClose} centered>
      {status ? (
        <Stack>
          <Text>{t(status.available ? 'python.onHelp' : 'python.offHelp')}</Text>
          {status.reason && (
            <Alert color="yellow" style={{ overflowWrap: 'anywhere' }}>
              {status.reason}
            </Alert>
          )}
        </Stack>
      ) : (
        <Pending error={error} />
      )}
    </Dialog>
  );
}
