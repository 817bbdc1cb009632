import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NavLink } from 'react-router';
import classes from './expenses.module.css';

export function Sections({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const { t } = useTranslation();
  return (
    <nav className={classes.sections} aria-label={t('expenses.title')}>
      <NavLink to="/expenses" end>
        {t('expenses.sections.new')}
      </NavLink>
      <NavLink to="/expenses/documents">{t('expenses.sections.documents')}</NavLink>
      <NavLink to="/expenses/aliases">{t('expenses.sections.aliases')}</NavLink>
      {isAdmin && <NavLink to="/expenses/admin">{t('expenses.sections.admin')}</NavLink>}
    </nav>
  );
}
