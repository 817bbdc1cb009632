import type { FileView } from '@app/files/files.contract.js';
import { ActionIcon, Text } from '@mantine/core';
import { MessageSquare, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { DeleteDialog } from './delete-dialog.js';
import { FileIcon, FileSummary } from './file-summary.js';
import classes from './files.module.css';

export function FileList({ files }: { files: FileView[] }): ReactNode {
  const { t } = useTranslation();
  const [deleting, setDeleting] = useState<FileView>();

  return (
    <>
      <ul className={classes.list} aria-label={t('files.title')}>
        {files.map((file) => (
          <li key={file.id}>
            <Link className={classes.file} to={`/files/${file.id}`}>
              <FileIcon file={file} />
              <div>
                <Text size="sm" truncate title={file.name}>
                  {file.name}
                </Text>
                <FileSummary file={file} />
              </div>
            </Link>
            <ActionIcon
              component={Link}
              to={`/?file=${file.id}`}
              variant="subtle"
              size="lg"
              title={t('files.ask')}
              aria-label={t('files.askNamed', { name: file.name })}
            >
              <MessageSquare />
            </ActionIcon>
            <ActionIcon
              variant="subtle"
              color="gray"
              size="lg"
              title={t('common.delete')}
              aria-label={t('common.deleteNamed', { name: file.name })}
              onClick={() => setDeleting(file)}
            >
              <Trash2 />
            </ActionIcon>
          </li>
        ))}
      </ul>
      {deleting && <DeleteDialog file={deleting} onClose={() => setDeleting(undefined)} />}
    </>
  );
}
