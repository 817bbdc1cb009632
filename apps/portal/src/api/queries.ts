import type { Profile } from '@app/accounts/accounts.contract.js';
import type { MessageView, SessionView } from '@app/conversations/conversations.contract.js';
import type { FileDetail, FileView } from '@app/files/files.contract.js';
import type { ProviderSettings } from '@app/llm/llm.contract.js';
import { queryOptions } from '@tanstack/react-query';
import { isLoggedOut, request } from './request.js';

export interface Query<Reply> {
  queryKey: string[];
  queryFn: () => Promise<Reply>;
}

/** The key is the path's parts, so invalidating a list also refreshes everything beneath it. */
export function get<Reply>(...path: (string | number)[]): Query<Reply> {
  const queryKey = path.map(String);
  return { queryKey, queryFn: () => request('GET', `/${queryKey.map(encodeURIComponent).join('/')}`) };
}

/** Null when nobody is logged in. */
export const profileQuery = queryOptions({
  queryKey: ['me'],
  queryFn: () =>
    request<Profile>('GET', '/me').catch((error: unknown) => {
      if (isLoggedOut(error)) return null;
      throw error;
    }),
  staleTime: Infinity,
  // Someone else may have logged in on another tab.
  refetchOnWindowFocus: 'always',
});

export const providersQuery = get<ProviderSettings>('settings', 'provider');

export const filesQuery = get<FileView[]>('files');
export const fileQuery = (id: number | string): Query<FileDetail> => get('files', id);

export const sessionsQuery = get<SessionView[]>('sessions');
export const messagesQuery = (id: number | string): Query<MessageView[]> => get('sessions', id, 'messages');
