import type { Analysis } from '@app/analyst/analyst.contract.js';
import type { SavedAnalysisView } from '@app/analyst/saved.contract.js';
import { Alert, Button, Group, MultiSelect, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { filesQuery, sessionsQuery } from '../api/queries.js';
import { request } from '../api/request.js';
import { UploadButton, UploadStates } from '../files/upload-controls.js';
import { useUploads } from '../files/use-uploads.js';
import { Dialog } from '../ui/dialog.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { ColumnField, ParameterField } from './run-fields.js';
import { useRunChoices } from './use-run-choices.js';

export function RunDialog({ saved, onClose }: { saved: SavedAnalysisView; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const queryClient = useQueryClient();
  const { data: files = [] } = useQuery(filesQuery);
  // An open list would hide the parameters.
  const [isChoosing, list] = useDisclosure();
  const choices = useRunChoices(saved.id);
  const { body, preview } = choices;
  const uploads = useUploads(({ id }) => choices.setFiles((ids) => [...ids, id]));
  const run = useMutation({
    mutationFn: async () => {
      const { session_id } = await request<Analysis>('POST', `/saved-analyses/${saved.id}/run`, body);
      await queryClient.invalidateQueries(sessionsQuery);
      await navigate(`/sessions/${session_id}`);
    },
  });

  return (
    <Dialog title={saved.name} size="lg" closeOnClickOutside={false} onClose={onClose}>
      <Stack>
        <Group align="end" gap="xs" wrap="nowrap">
          <MultiSelect
            flex={1}
            miw={0}
            label={t('saved.files')}
            placeholder={body.file_ids.length === 0 ? t('saved.chooseFile') : undefined}
            data={files.map(({ id, name }) => ({ value: String(id), label: name }))}
            value={body.file_ids.map(String)}
            onChange={(ids) => choices.setFiles(() => ids.map(Number))}
            dropdownOpened={isChoosing}
            onDropdownOpen={list.open}
            onDropdownClose={list.close}
            onOptionSubmit={list.close}
          />
          <UploadButton uploads={uploads} variant="default" />
        </Group>
        <UploadStates uploads={uploads} />
        {preview?.parameters.map((parameter) => (
          <ParameterField key={parameter.name} parameter={parameter} choices={choices} />
        ))}
        {choices.columns.map((column) => (
          <ColumnField key={column.name} column={column} choices={choices} />
        ))}
        {preview?.notes.map((note) => (
          <Alert key={note} color="yellow" p="sm" icon={<TriangleAlert />}>
            {note}
          </Alert>
        ))}
        <ErrorAlert error={choices.error ?? run.error} />
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={onClose}>
            {t('common.cancel')}
          </Button>
          <Button
            disabled={!choices.isReady || uploads.busy}
            loading={run.isPending}
            onClick={() => run.mutate()}
          >
            {t('saved.run')}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
