import type { Language, Phrase } from '@app/core';
import type { Flow } from '../api/rows.js';

const STATES: Record<string, Phrase> = {
  draft: { en: 'Draft, not submitted', zh: '草稿，尚未提交' },
  pending: { en: 'Being submitted', zh: '提交中' },
  approving: { en: 'In approval', zh: '审批中' },
  rejected: { en: 'Sent back', zh: '已驳回' },
  paying: { en: 'Waiting for payment', zh: '待支付' },
  PROCESSING: { en: 'Being paid', zh: '支付中' },
  paid: { en: 'Completed', zh: '已完成' },
  archived: { en: 'Archived', zh: '已归档' },
  nullify: { en: 'Voided', zh: '已作废' },
  sending: { en: 'Paper copy to be posted', zh: '待寄送' },
  receiving: { en: 'Paper copy to be received', zh: '待收单' },
};
const APPROVED: Phrase = { en: 'Approved', zh: '已通过' };

/** The API calls an approved requisition `paid`, though nothing was paid. */
export function stateText({ state, formType }: Flow, language: Language): string {
  const phrase = state === 'paid' && formType === 'requisition' ? APPROVED : STATES[state];
  return phrase?.[language] ?? state;
}

export const canSubmit = ({ state }: Flow): boolean => state === 'draft' || state === 'rejected';

export const isHeld = ({ state }: Flow): boolean =>
  ['approving', 'paying', 'PROCESSING', 'sending', 'receiving'].includes(state);

/** What was said when the document last changed hands. */
export const lastComment = ({ logs }: Flow): string | undefined =>
  logs.findLast(({ action }) => !action.includes('comment'))?.attributes.comment || undefined;
