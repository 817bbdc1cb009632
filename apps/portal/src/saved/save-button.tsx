import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Check, Repeat } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { request } from '../api/request.js';
import { NameDialog } from './name-dialog.js';

const LOOK = { variant: 'default', size: 'xs' };

export function SaveButton({ taskId }: { taskId: string }): ReactNode {
  const { t } = useTranslation();
  const [isNaming, dialog] = useDisclosure();
  const [isSaved, setSaved] = useState(false);

  async function save(name: string | undefined): Promise<void> {
    await request('POST', '/saved-analyses', { task_id: taskId, name });
    setSaved(true);
  }

  return (
    <>
      {isSaved ? (
        <Button {...LOOK} component={Link} to="/saved" leftSection={<Check />}>
          {t('saved.done')}
        </Button>
      ) : (
        <Button {...LOOK} leftSection={<Repeat />} onClick={dialog.open}>
          {t('saved.saveToRepeat')}
        </Button>
      )}
      {isNaming && (
        <NameDialog
          title={t('saved.saveToRepeat')}
          help={t('saved.saveHelp')}
          action={save}
          onClose={dialog.close}
        />
      )}
    </>
  );
}
