import { Container, Group, NavLink, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { filesQuery } from '../api/queries.js';
import { Page } from '../shell/page.js';
import { Pending } from '../ui/pending.js';
import { CorrectionOffer } from './correction-offer.js';
import { FileIcon, FileSummary } from './file-summary.js';
import { DropTarget, UploadButton, UploadStates } from './upload-controls.js';
import { useUploads } from './use-uploads.js';

export function FilesPage(): ReactNode {
  const { t } = useTranslation();
  const { data: files, error } = useQuery(filesQuery);
  const [newIds, setNewIds] = useState<number[]>([]);
  const uploads = useUploads(({ id }) => setNewIds((ids) => [...ids, id]));

  return (
    <Page title={t('files.title')}>
      <DropTarget uploads={uploads} />
      <Container w="100%" size={800} py="md">
        <Stack>
          <Group>
            <UploadButton uploads={uploads} />
            <Text size="sm" c="dimmed">
              {t('files.formats')}
            </Text>
          </Group>
          <UploadStates uploads={uploads} />
          {newIds.map((id) => (
            <CorrectionOffer key={id} fileId={id} />
          ))}
          {!files && <Pending error={error} />}
          {files?.length === 0 && (
            <Text c="dimmed" ta="center" py="xl">
              {t('files.empty')}
            </Text>
          )}
          <div>
            {files?.map((file) => (
              <NavLink
                key={file.id}
                component={Link}
                to={`/files/${file.id}`}
                bdrs="md"
                noWrap
                label={file.name}
                description={<FileSummary file={file} />}
                leftSection={<FileIcon file={file} />}
                rightSection={<ChevronRight />}
              />
            ))}
          </div>
        </Stack>
      </Container>
    </Page>
  );
}
