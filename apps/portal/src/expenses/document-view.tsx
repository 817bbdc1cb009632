import type { ExpenseDocument } from '@app/ekuaibao/expenses.contract.js';
import { Button, Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useParams } from 'react-router';
import { Pending } from '../ui/pending.js';
import { DocumentCard } from './document-card.js';
import { documentQuery } from './expense-queries.js';

export function DocumentView(): ReactNode {
  const { code = '' } = useParams();
  // A state that has passed would offer the wrong buttons, so no earlier copy is shown.
  const { data, error } = useQuery({ ...documentQuery(code), gcTime: 0 });
  return data ? <DocumentCard document={data.document} /> : <Pending error={error} />;
}

/** A task's result is as old as the task. Its message is shown only while the document has not moved on. */
export function MadeDocument({ made, message }: { made: ExpenseDocument; message?: string }): ReactNode {
  const { t } = useTranslation();
  const { document = made } = useQuery({ ...documentQuery(made.code), gcTime: 0 }).data ?? {};
  return (
    <Stack>
      <DocumentCard document={document} news={document.state === made.state ? message : undefined} />
      <Button component={Link} to="/expenses" variant="subtle" me="auto">
        {t('expenses.new.another')}
      </Button>
    </Stack>
  );
}
