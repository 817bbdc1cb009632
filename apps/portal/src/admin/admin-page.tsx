import { Container, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import i18next from 'i18next';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, NavLink, Route, Routes, useParams } from 'react-router';
import { profileQuery } from '../api/queries.js';
import { en, zh } from '../i18n/texts/admin.js';
import { Page } from '../shell/page.js';
import { Pending } from '../ui/pending.js';
import { SectionTabs } from '../ui/section-tabs.js';
import { AuditScreen } from './audit/audit-screen.js';
import { Integrations } from './integrations.js';
import { Models } from './models/models.js';
import { TemplateChanges } from './template-changes.js';
import { UsageScreen } from './usage/usage-screen.js';
import { UserList } from './users/user-list.js';
import { UserScreen } from './users/user-screen.js';

// These texts come with this area, so that the first screen does not carry them.
i18next.addResourceBundle('en', 'translation', en).addResourceBundle('zh', 'translation', zh);

const SECTIONS = ['users', 'models', 'usage', 'templates', 'integrations', 'audit'] as const;

export function AdminPage(): ReactNode {
  const { t } = useTranslation();
  const { data: profile } = useQuery(profileQuery);
  const path = useParams()['*'];
  const current = SECTIONS.find((section) => path?.startsWith(section));

  return (
    <Page title={current ? `${t('admin.title')} · ${t(`admin.${current}.title`)}` : t('admin.title')}>
      {profile?.is_admin ? (
        <Container w="100%" size={960} pb="xl" style={{ overflowWrap: 'anywhere' }}>
          <Stack gap="lg">
            <SectionTabs label={t('admin.title')}>
              {SECTIONS.map((section) => (
                <NavLink key={section} to={`/admin/${section}`}>
                  {t(`admin.${section}.title`)}
                </NavLink>
              ))}
            </SectionTabs>
            <Routes>
              <Route index element={<Navigate to="/admin/users" replace />} />
              <Route path="users" element={<UserList />} />
              <Route path="users/:userId" element={<UserScreen />} />
              <Route path="models" element={<Models />} />
              <Route path="usage" element={<UsageScreen />} />
              <Route path="templates" element={<TemplateChanges />} />
              <Route path="integrations" element={<Integrations />} />
              <Route path="audit" element={<AuditScreen />} />
              <Route path="*" element={<Pending error={new Error(t('errors.notFound'))} />} />
            </Routes>
          </Stack>
        </Container>
      ) : (
        <Text role="alert" m="auto" p="md">
          {t('admin.refused')}
        </Text>
      )}
    </Page>
  );
}
