import { Button, CloseButton, FileButton, Group, Text } from '@mantine/core';
import { Paperclip } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import chat from '../chat/chat.module.css';
import type { Attachments } from './use-attachments.js';

export function AttachButton({ attachments }: { attachments: Attachments }): ReactNode {
  const { t } = useTranslation();
  const reset = useRef<() => void>(null);
  return (
    <FileButton
      multiple
      resetRef={reset}
      onChange={(files) => {
        attachments.uploads.start(files);
        reset.current?.();
      }}
    >
      {(props) => (
        <Button
          variant="subtle"
          color="gray"
          size="compact-md"
          fz="sm"
          leftSection={<Paperclip />}
          {...props}
        >
          {t('expenses.new.attach')}
        </Button>
      )}
    </FileButton>
  );
}

export function AttachedFiles({ attachments }: { attachments: Attachments }): ReactNode {
  const { t } = useTranslation();
  return (
    <Group gap={6}>
      {attachments.list.map(({ id, name }) => (
        <div key={id} className={chat.chip}>
          <Paperclip />
          <Text inherit truncate>
            {name}
          </Text>
          <CloseButton
            size="sm"
            aria-label={t('expenses.new.detach', { name })}
            onClick={() => attachments.remove(id)}
          />
        </div>
      ))}
    </Group>
  );
}
