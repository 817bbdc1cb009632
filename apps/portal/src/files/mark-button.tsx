import type { FileView } from '@app/files/files.contract.js';
import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQueryClient } from '@tanstack/react-query';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../api/request.js';
import { Confirmation } from '../ui/confirmation.js';

export function MarkButton({ file }: { file: FileView }): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const [confirming, { open, close }] = useDisclosure();

  async function mark(): Promise<void> {
    await request('PUT', `/files/${file.id}`, { internal_only: true });
    // The mark spreads to the sessions that use the file.
    await queryClient.invalidateQueries();
  }

  return (
    <>
      <Button variant="default" leftSection={<Lock />} onClick={open}>
        {t('files.mark')}
      </Button>
      {confirming && (
        <Confirmation
          title={t('files.markTitle')}
          text={t('files.markText', { name: file.name })}
          verb={t('files.mark')}
          action={mark}
          onClose={close}
        />
      )}
    </>
  );
}
