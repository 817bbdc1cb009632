import type { FileView } from '@app/files/files.contract.js';
import { Button, Container } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { MessageSquare, Trash2 } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate, useParams } from 'react-router';
import { fileQuery } from '../api/queries.js';
import { Page } from '../shell/page.js';
import { Pending } from '../ui/pending.js';
import { DeleteDialog } from './delete-dialog.js';

// The first screen can do without the grid and its editor.
const PageReading = lazy(async () => ({
  default: (await import('../reading/reading-views.js')).PageReading,
}));

export function FilePage(): ReactNode {
  const { t } = useTranslation();
  const { fileId = '' } = useParams();
  const { data: file, error } = useQuery(fileQuery(fileId));

  return (
    <Page title={file?.name ?? t('files.title')} internalOnly={file?.internal_only}>
      <Container w="100%" size={1400} py="md">
        {file && !error ? (
          <Suspense fallback={<Pending />}>
            <PageReading key={file.id} file={file}>
              <Button component={Link} to={`/?file=${file.id}`} leftSection={<MessageSquare />}>
                {t('files.ask')}
              </Button>
              <DeleteButton file={file} />
            </PageReading>
          </Suspense>
        ) : (
          <Pending error={error} />
        )}
      </Container>
    </Page>
  );
}

function DeleteButton({ file }: { file: FileView }): ReactNode {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [confirming, { open, close }] = useDisclosure();

  return (
    <>
      <Button variant="default" leftSection={<Trash2 />} onClick={open}>
        {t('common.delete')}
      </Button>
      {confirming && (
        <DeleteDialog file={file} onDeleted={() => navigate('/files', { replace: true })} onClose={close} />
      )}
    </>
  );
}
