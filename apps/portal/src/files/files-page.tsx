import { Button, Container, Group, Stack, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { filesQuery } from '../api/queries.js';
import { copyOf, SAMPLES } from '../chat/samples.js';
import { currentLanguage } from '../i18n/index.js';
import { Page } from '../shell/page.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { Pending } from '../ui/pending.js';
import { CorrectionOffer } from './correction-offer.js';
import { FileList } from './file-list.js';
import { FileSearch } from './file-search.js';
import classes from './files.module.css';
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
          {files?.length === 0 && <NoFiles />}
          {!!files?.length && <FileSearch files={files}>{(found) => <FileList files={found} />}</FileSearch>}
        </Stack>
      </Container>
    </Page>
  );
}

function NoFiles(): ReactNode {
  const { t } = useTranslation();
  const sample = useMutation({ mutationFn: () => copyOf(SAMPLES[currentLanguage()]) });
  return (
    <Stack className={classes.empty} gap="xs" align="center">
      <Text fw={500}>{t('files.empty')}</Text>
      <Text size="sm" c="dimmed" maw={440}>
        {t('files.emptyHint')}
      </Text>
      <Button variant="subtle" loading={sample.isPending} onClick={() => sample.mutate()}>
        {t('files.trySample')}
      </Button>
      <ErrorAlert error={sample.error} />
    </Stack>
  );
}
