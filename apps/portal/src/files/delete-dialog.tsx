import type { FileView } from '@app/files/files.contract.js';
import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { filesQuery } from '../api/queries.js';
import { request } from '../api/request.js';
import { Confirmation } from '../ui/confirmation.js';

interface Props {
  file: FileView;
  onDeleted?: () => Promise<void> | void;
  onClose: () => void;
}

export function DeleteDialog({ file, onDeleted, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();

  async function remove(): Promise<void> {
    await request('DELETE', `/files/${file.id}`);
    await queryClient.invalidateQueries({ queryKey: filesQuery.queryKey, exact: true });
    await onDeleted?.();
  }

  return (
    <Confirmation
      title={t('files.deleteTitle')}
      text={t('files.deleteText', { name: file.name })}
      verb={t('common.delete')}
      action={remove}
      onClose={onClose}
    />
  );
}
