import type { FileView } from '@app/files/files.contract.js';
import { Text } from '@mantine/core';
import { FileLock2, FileSpreadsheet } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

export function FileIcon({ file }: { file: FileView }): ReactNode {
  const { t } = useTranslation();
  const color = 'var(--mantine-color-teal-text)';
  return file.internal_only ? (
    <FileLock2 color={color} role="img" aria-label={t('files.internalOnly')} />
  ) : (
    <FileSpreadsheet color={color} />
  );
}

/** Enough to tell two uploads of the same name apart. */
export function FileSummary({ file }: { file: FileView }): ReactNode {
  const { t, i18n } = useTranslation();
  const facts = [
    t('common.rows', { count: file.rows }),
    new Date(file.uploaded_at).toLocaleString(i18n.language, { dateStyle: 'medium', timeStyle: 'short' }),
    ...(file.internal_only ? [t('files.internalOnly')] : []),
  ];
  return (
    <Text span display="block" size="xs" c="dimmed">
      {facts.join(' · ')}
    </Text>
  );
}
