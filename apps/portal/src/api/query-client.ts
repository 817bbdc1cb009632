import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { profileQuery } from './queries.js';
import { ApiError, isLoggedOut } from './request.js';

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeExpiredLogin }),
  mutationCache: new MutationCache({ onError: noticeExpiredLogin }),
  defaultOptions: {
    // The server may be on this very machine, so the browser's idea of being offline says nothing.
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 2 && !(error instanceof ApiError && error.status < 500),
    },
    mutations: { networkMode: 'always' },
  },
});

/** Brings up the login form, and keeps one person's data from the next who logs in. */
export function forgetUser(): void {
  queryClient.setQueryData(profileQuery.queryKey, null);
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== profileQuery.queryKey[0] });
}

function noticeExpiredLogin(error: Error): void {
  if (isLoggedOut(error)) forgetUser();
}
