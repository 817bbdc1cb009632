import type { MemoryView, NewMemory } from '@app/analyst/memory.contract.js';
import { Button, Checkbox, Group, Stack, TagsInput, Textarea } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../api/request.js';
import { Dialog } from '../ui/dialog.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { memoryQuery } from './memory-query.js';

/** Edits an entry, or adds one when there is none. */
export function MemoryDialog({ entry, onClose }: { entry?: MemoryView; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const [content, setContent] = useInputState(entry?.content ?? '');
  const [isProject, setProject] = useInputState(entry?.kind !== 'auto');
  const [tags, setTags] = useState(entry?.tags ?? []);
  const save = useMutation({
    mutationFn: async () => {
      const memory: NewMemory = { kind: isProject ? 'project' : 'auto', content, tags };
      await (entry ? request('PUT', `/memory/${entry.id}`, memory) : request('POST', '/memory', memory));
      await queryClient.invalidateQueries(memoryQuery);
    },
    onSuccess: onClose,
  });

  return (
    <Dialog
      title={entry ? t('memory.editTitle') : t('memory.add')}
      size="lg"
      closeOnClickOutside={false}
      onClose={onClose}
    >
      <Stack>
        <Textarea
          label={t('memory.content')}
          autosize
          minRows={4}
          maxRows={14}
          data-autofocus
          value={content}
          onChange={setContent}
        />
        <TagsInput label={t('memory.tags')} splitChars={[',', '，']} value={tags} onChange={setTags} />
        <Checkbox label={t('memory.always')} checked={isProject} onChange={setProject} />
        <ErrorAlert error={save.error} />
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={onClose}>
            {t('common.cancel')}
          </Button>
          <Button disabled={!content.trim()} loading={save.isPending} onClick={() => save.mutate()}>
            {t('memory.save')}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
