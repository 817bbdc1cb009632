import type { BipResult } from '@app/bip/bip.contract.js';
import type { TFunction } from 'i18next';
import type { Lead } from '../transcript/report-table.js';
import { PortalLink } from './portal-link.js';

/** A link from each row to its page in the portal. */
export function rowLinks(result: BipResult | undefined, t: TFunction): Lead {
  const cells = result?.row_links?.map((url, index) => (
    <PortalLink key={index} url={url} label={t('college.openRow', { row: index + 1 })} />
  ));
  return cells && { heading: t('college.page'), cells };
}

/** An answer's table holds the first rows of one result, in some of its columns. */
export function resultListedIn(answer: string, results: BipResult[]): BipResult | undefined {
  const [header, ...others] = answer.match(/^\| .* \|(?=\n\| --)/gm) ?? [];
  if (!header || others.length > 0) return undefined;
  const names = header.slice(2, -2).replace(/\\(.)/g, '$1').split(' | ');
  const fitting = results.filter(({ columns }) => names.every((name) => columns.includes(name)));
  return fitting.length === 1 ? fitting[0] : undefined;
}
