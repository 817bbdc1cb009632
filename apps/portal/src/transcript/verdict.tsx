import type { Figure } from '@app/figures/figures.contract.js';
import { Group } from '@mantine/core';
import { BadgeCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

export function Verdict({ figures, byRules }: { figures: Figure[]; byRules: boolean }): ReactNode {
  const { t } = useTranslation();
  const count = figures.filter(({ verified }) => !verified).length;
  return (
    <Group gap={8} fz="sm" c="dimmed" wrap="nowrap">
      {count > 0 ? (
        <TriangleAlert color="var(--mantine-color-orange-7)" />
      ) : (
        <BadgeCheck color="var(--mantine-color-teal-text)" />
      )}
      {count > 0 ? t('answer.unverified', { count }) : t('answer.checked', { count: figures.length })}
      {byRules && ` · ${t('answer.byRules')}`}
    </Group>
  );
}
