import type { ExpenseDocument } from '@app/ekuaibao/expenses.contract.js';
import type { FileDetail } from '@app/files/files.contract.js';
import { Button, Group, Pagination, Stack, Text, TextInput, UnstyledButton } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { keepPreviousData, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { FileSpreadsheet } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate, useSearchParams } from 'react-router';
import { filesQuery } from '../api/queries.js';
import { request } from '../api/request.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { Pending } from '../ui/pending.js';
import { Holder, Particulars, StateBadge } from './document-state.js';
import { documentPath, documentsQuery, PAGE_SIZE } from './expense-queries.js';
import classes from './expenses.module.css';

export function DocumentList(): ReactNode {
  const { t } = useTranslation();
  const [search, setSearch] = useSearchParams();
  const page = Math.max(1, Math.trunc(Number(search.get('page'))) || 1);
  const { data, error } = useQuery({ ...documentsQuery(page), placeholderData: keepPreviousData });

  if (!data) return <Pending error={error} />;
  if (data.total === 0) {
    return (
      <Text c="dimmed" ta="center" py="xl">
        {t('expenses.documents.empty')}
      </Text>
    );
  }
  return (
    <Stack>
      <Group justify="space-between" gap="xs">
        <CodeLookup />
        <SaveAsFile />
      </Group>
      <ErrorAlert error={error} />
      <div>
        {data.documents.map((document) => (
          <DocumentRow key={document.id} document={document} />
        ))}
      </div>
      <Group justify="space-between">
        <Text size="sm" c="dimmed">
          {t('expenses.documents.total', { count: data.total })}
        </Text>
        <Pagination
          hideWithOnePage
          withControls={false}
          total={Math.ceil(data.total / PAGE_SIZE)}
          value={page}
          getItemProps={(number) => ({ 'aria-label': t('expenses.documents.page', { number }) })}
          onChange={(next) => setSearch({ page: String(next) })}
        />
      </Group>
    </Stack>
  );
}

function DocumentRow({ document }: { document: ExpenseDocument }): ReactNode {
  const { i18n } = useTranslation();
  // Given as text, an amount is formatted without passing through a float.
  const yuan = new Intl.NumberFormat(i18n.language, {
    style: 'currency',
    currency: 'CNY',
    currencyDisplay: 'narrowSymbol',
  });
  return (
    <UnstyledButton
      component={Link}
      to={`/expenses${documentPath(document.code)}`}
      className={classes.listed}
    >
      <div>
        <Text fw={500}>{document.title}</Text>
        <Text size="xs" c="dimmed">
          <Particulars document={document} />
        </Text>
        {document.held_by && (
          <Text size="xs" c="dimmed">
            <Holder {...document.held_by} />
          </Text>
        )}
      </div>
      <Stack gap={4} align="end" flex="none">
        {document.amount && <Text fw={500}>{yuan.format(document.amount as `${number}`)}</Text>}
        <StateBadge document={document} />
      </Stack>
    </UnstyledButton>
  );
}

function CodeLookup(): ReactNode {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [code, setCode] = useInputState('');
  return (
    <Group
      component="form"
      role="search"
      gap="xs"
      wrap="nowrap"
      onSubmit={(event) => {
        event.preventDefault();
        if (code.trim()) void navigate(`/expenses${documentPath(code.normalize('NFKC').trim())}`);
      }}
    >
      <TextInput
        aria-label={t('expenses.documents.code')}
        placeholder={t('expenses.documents.code')}
        value={code}
        onChange={setCode}
      />
      <Button type="submit" variant="default" flex="none">
        {t('expenses.documents.find')}
      </Button>
    </Group>
  );
}

/** Saves all the documents as a file, and opens a conversation about it. */
function SaveAsFile(): ReactNode {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const queryClient = useQueryClient();
  const save = useMutation({
    mutationFn: async () => {
      const { id } = await request<FileDetail>('POST', '/expense/documents/file');
      await queryClient.invalidateQueries({ ...filesQuery, refetchType: 'all' });
      await navigate(`/?file=${id}`);
    },
  });
  return (
    <>
      <Button
        variant="default"
        leftSection={<FileSpreadsheet />}
        title={t('expenses.documents.saveHelp')}
        loading={save.isPending}
        onClick={() => save.mutate()}
      >
        {t('expenses.documents.save')}
      </Button>
      <ErrorAlert error={save.error} w="100%" />
    </>
  );
}
