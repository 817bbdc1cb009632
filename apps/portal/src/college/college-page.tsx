import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useParams } from 'react-router';
import { Page } from '../shell/page.js';
import { Pending } from '../ui/pending.js';
import { CollegeSession } from './college-session.js';
import { connectionQuery } from './connection-query.js';
import { NewQuestion } from './new-question.js';
import { NotConfigured } from './not-configured.js';

export function CollegePage(): ReactNode {
  const { t } = useTranslation();
  const { sessionId } = useParams();
  const { key } = useLocation();
  const { data: connection, error } = useQuery(connectionQuery);

  if (sessionId) return <CollegeSession key={sessionId} sessionId={sessionId} />;
  return (
    <Page title={t('college.title')} assistant="bip">
      {!connection && <Pending error={error} />}
      {connection && (connection.portal_url ? <NewQuestion key={key} /> : <NotConfigured />)}
    </Page>
  );
}
