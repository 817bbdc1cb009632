import type { BipResult } from '@app/bip/bip.contract.js';
import type { Figure } from '@app/figures/figures.contract.js';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ResultTable } from '../results/result-table.js';
import { PortalLink } from './portal-link.js';

export function PortalRows({ result, figure }: { result: BipResult; figure?: Figure }): ReactNode {
  const { t } = useTranslation();
  const cells = result.row_links?.map((url, index) => (
    <PortalLink key={index} url={url} label={t('college.openRow', { row: index + 1 })} />
  ));
  return (
    <ResultTable result={result} figure={figure} lead={cells && { heading: t('college.page'), cells }} />
  );
}
