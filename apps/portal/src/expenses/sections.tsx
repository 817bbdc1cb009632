import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NavLink } from 'react-router';
import { SectionTabs } from '../ui/section-tabs.js';

export function Sections(): ReactNode {
  const { t } = useTranslation();
  return (
    <SectionTabs label={t('expenses.title')}>
      <NavLink to="/expenses" end>
        {t('expenses.sections.new')}
      </NavLink>
      <NavLink to="/expenses/documents">{t('expenses.sections.documents')}</NavLink>
      <NavLink to="/expenses/aliases">{t('expenses.sections.aliases')}</NavLink>
    </SectionTabs>
  );
}
