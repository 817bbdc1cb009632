import type { Phrase } from '@app/core';
import { formatNumber } from '@app/figures';
import type { Resource, Scan } from '../nova/portal.js';
import type { Source } from '../planning/plan.js';
import { plain } from './plain-text.js';

type Gap = NonNullable<Scan['gap']>;

const CAUSES: Record<Gap, Phrase> = {
  row_cap: { en: 'which is the most that BIP_MAX_ROWS allows', zh: '已达到 BIP_MAX_ROWS 的上限' },
  lost_page: { en: 'since the portal failed to send a page', zh: '门户有页面未能返回' },
  changed: { en: 'since the list changed while it was being read', zh: '读取期间列表发生了变化' },
};

/** The words for "N of M", which stay whole when they are copied or searched for. */
export function outOf(part: number, whole: number): Phrase {
  const [some, all] = [formatNumber(part), formatNumber(whole)];
  return { en: `${some} of ${all}`, zh: `${all} 条中的 ${some} 条` };
}

export function gapWarning({ label }: Pick<Resource, 'label'>, { read, total }: Scan, gap: Gap): Phrase {
  const share =
    total === read ? { en: formatNumber(read), zh: `${formatNumber(read)} 条` } : outOf(read, total);
  return {
    en: `Only ${share.en} records in “${label}” were read, ${CAUSES[gap].en}. This answer covers those alone.`,
    zh: `“${label}”只读取了 ${share.zh}记录：${CAUSES[gap].zh}。本回答仅基于这些记录。`,
  };
}

export function missingField(field: string, { label }: Resource): Phrase {
  return {
    en: `The portal's list of “${plain(label)}” does not show “${plain(field)}”, so this cannot be answered.`,
    zh: `门户的“${plain(label)}”列表不显示“${plain(field)}”，因此无法回答。`,
  };
}

export function conditionsOf({ wording, within }: Source): Phrase[] {
  return [...wording, ...(within ? conditionsOf(within.source) : [])];
}

export function joined(parts: Phrase[]): Phrase {
  return {
    en: [...new Set(parts.map(({ en }) => en))].join('; '),
    zh: [...new Set(parts.map(({ zh }) => zh))].join('；'),
  };
}
