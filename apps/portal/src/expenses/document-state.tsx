import type { ExpenseDocument } from '@app/ekuaibao/expenses.contract.js';
import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

const COLORS: Record<string, string> = {
  draft: 'gray',
  nullify: 'gray',
  rejected: 'red',
  paid: 'teal',
  archived: 'teal',
};

export function StateBadge({ document }: { document: ExpenseDocument }): ReactNode {
  return (
    <Badge
      variant="light"
      color={COLORS[document.state] ?? 'indigo'}
      tt="none"
      size="lg"
      fw={500}
      flex="none"
    >
      {document.state_text}
    </Badge>
  );
}

export function Holder({ step, names }: NonNullable<ExpenseDocument['held_by']>): ReactNode {
  const { t, i18n } = useTranslation();
  if (names.length === 0) return t('expenses.documents.atStep', { step });
  return t('expenses.documents.heldBy', { step, names: new Intl.ListFormat(i18n.language).format(names) });
}

/** Such as "S26000012 · 出差申请 · 26 Dec 2026". */
export function Particulars({ document }: { document: ExpenseDocument }): ReactNode {
  const { i18n } = useTranslation();
  const day = new Date(document.created_at).toLocaleDateString(i18n.language, { dateStyle: 'medium' });
  return [document.code, document.template, day].filter(Boolean).join(' · ');
}
