import { Alert, Badge, NativeSelect, Stack, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { CloudOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog } from '../ui/dialog.js';
import { Pending } from '../ui/pending.js';
import { templateFieldsQuery } from './expense-queries.js';
import { Sheet, SheetRow } from './sheet.js';

interface Props {
  choices: { value: string; label: string }[];
  first: string;
  onClose: () => void;
}

export function FieldsDialog({ choices, first, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const [template, setTemplate] = useInputState(first);
  const { data, error } = useQuery(templateFieldsQuery(template));

  return (
    <Dialog title={t('expenses.templates.fields')} size="lg" onClose={onClose}>
      <Stack>
        <NativeSelect
          aria-label={t('expenses.templates.template')}
          data={choices}
          value={template}
          onChange={setTemplate}
        />
        {!data && <Pending error={error} />}
        {data?.template.stale && <StaleNotice />}
        <Sheet>
          {data?.fields.map(({ name, label, required, description }) => (
            <SheetRow key={name} label={label}>
              <Text size="sm">
                {required && (
                  <Badge component="span" variant="light" tt="none" me={6}>
                    {t('expenses.templates.required')}
                  </Badge>
                )}
                {description}
              </Text>
            </SheetRow>
          ))}
        </Sheet>
      </Stack>
    </Dialog>
  );
}

export function StaleNotice(): ReactNode {
  const { t } = useTranslation();
  return (
    <Alert color="yellow" p="sm" icon={<CloudOff />}>
      {t('expenses.templates.stale')}
    </Alert>
  );
}
