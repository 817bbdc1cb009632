import { Container, Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, Outlet, Route, Routes, useParams } from 'react-router';
import { profileQuery } from '../api/queries.js';
import { Page } from '../shell/page.js';
import { Pending } from '../ui/pending.js';
import { AliasList } from './alias-list.js';
import { ConnectionAdvice, SimulatedNotice } from './connection-notices.js';
import { DocumentList } from './document-list.js';
import { DocumentView } from './document-view.js';
import { connectionQuery } from './expense-queries.js';
import { ExpenseTask } from './expense-task.js';
import classes from './expenses.module.css';
import { FinishInEkuaibao } from './finish-in-ekuaibao.js';
import { NewRequisition } from './new-requisition.js';
import { Sections } from './sections.js';

export function ExpensesPage(): ReactNode {
  const { t } = useTranslation();
  const isAdmin = useQuery(profileQuery).data?.is_admin ?? false;
  const title = useTitle();

  return (
    <Page title={title} assistant="ekuaibao">
      <Container w="100%" size={800} pb="xl" className={classes.page}>
        <Stack>
          <Sections />
          <SimulatedNotice />
          <Routes>
            <Route element={<WhenConnected isAdmin={isAdmin} />}>
              <Route index element={<NewRequisition />} />
              <Route path="new" element={<FinishInEkuaibao />} />
              <Route path="documents" element={<DocumentList />} />
              <Route path="documents/:code" element={<DocumentView />} />
              <Route path="aliases" element={<AliasList />} />
            </Route>
            <Route path="tasks/:taskId" element={<ExpenseTask />} />
            <Route path="admin" element={<Navigate to="/admin/templates" replace />} />
            <Route path="*" element={<Pending error={new Error(t('errors.notFound'))} />} />
          </Routes>
        </Stack>
      </Container>
    </Page>
  );
}

function useTitle(): string {
  const { t } = useTranslation();
  const [section, code] = (useParams()['*'] ?? '').split('/');
  if (section === 'documents') return code || t('expenses.sections.documents');
  if (section === 'aliases') return t('expenses.sections.aliases');
  return t(section === 'tasks' ? 'expenses.underWay' : 'expenses.title');
}

function WhenConnected({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const { data: connection, error } = useQuery(connectionQuery);
  if (!connection) return <Pending error={error} />;
  if (connection.state === 'ready') return <Outlet />;
  return <ConnectionAdvice state={connection.state} message={connection.message} isAdmin={isAdmin} />;
}
