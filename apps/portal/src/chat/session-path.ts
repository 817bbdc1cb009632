import type { SessionView } from '@app/conversations/conversations.contract.js';

export function sessionPath({ id, assistant }: Pick<SessionView, 'id' | 'assistant'>): string {
  return assistant === 'bip' ? `/college/${id}` : `/sessions/${id}`;
}
