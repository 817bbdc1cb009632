import { Button } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { openFormsQuery } from '../forms/open-forms-query.js';

/** For a phone, where the sidebar and its count are out of sight. */
export function WaitingButton(): ReactNode {
  const { t } = useTranslation();
  const count = useQuery(openFormsQuery).data?.length ?? 0;
  return (
    count > 0 && (
      <Button
        component={Link}
        to="/forms"
        hiddenFrom="sm"
        size="xs"
        radius="xl"
        px="xs"
        leftSection={<Inbox />}
        aria-label={`${t('forms.title')} ${count}`}
      >
        {count}
      </Button>
    )
  );
}
