import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import { profileQuery } from '../api/queries.js';
import { BrokenPage } from '../shell/problem-pages.js';
import { LoginPage } from './login-page.js';

/** The state of the visit that a deliberate logout leads to. */
export const LOGGED_OUT = 'logged-out';

interface Props {
  /** Where someone else starts who logs in after this page's user. By default, at the same address. */
  home?: string;
  children: ReactNode;
}

/** The login form takes the page's place and leaves its address alone, so the user returns to where they were. */
export function LoginGate({ home, children }: Props): ReactNode {
  const { data: profile, error } = useQuery(profileQuery);
  const hasLoggedOut = useLocation().state === LOGGED_OUT;
  const [ownerId, setOwnerId] = useState<number>();
  if (profile && ownerId === undefined) setOwnerId(profile.id);

  const isSomeoneElse = profile && ownerId !== undefined && profile.id !== ownerId;
  useEffect(() => {
    if (!isSomeoneElse) return;
    // Only a fresh load is sure to leave nothing of the last user in memory.
    sessionStorage.clear();
    location.replace(home ?? location.href);
  }, [isSomeoneElse, home]);

  if (isSomeoneElse) return null;
  if (profile) return children;
  if (profile === null) return <LoginPage hasExpired={ownerId !== undefined && !hasLoggedOut} />;
  return error && <BrokenPage message={error.message} />;
}
