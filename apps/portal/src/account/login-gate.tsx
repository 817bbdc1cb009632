import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { profileQuery } from '../api/queries.js';
import { BrokenPage } from '../shell/problem-pages.js';
import { LoginPage } from './login-page.js';

/** The login form takes the page's place and leaves its address alone, so the user returns to where they were. */
export function LoginGate({ children }: { children: ReactNode }): ReactNode {
  const { data: profile, error } = useQuery(profileQuery);
  if (profile) return children;
  if (profile === null) return <LoginPage />;
  return error && <BrokenPage message={error.message} />;
}
