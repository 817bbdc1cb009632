import type { BipResult } from '@app/bip/bip.contract.js';
import type { Figure } from '@app/figures/figures.contract.js';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ResultTable } from '../results/result-table.js';
import { rowLinks } from './row-links.js';

export function PortalRows({ result, figure }: { result: BipResult; figure?: Figure }): ReactNode {
  const { t } = useTranslation();
  return <ResultTable result={result} figure={figure} lead={rowLinks(result, t)} />;
}
