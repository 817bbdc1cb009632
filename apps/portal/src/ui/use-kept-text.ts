import { useSessionStorage } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { profileQuery } from '../api/queries.js';

/** A text of this user's that outlasts a reload of the tab. Never for a secret. */
export function useKeptText(name: string): [string, (text: string) => void] {
  const { data: profile } = useQuery(profileQuery);
  const [text, setText] = useSessionStorage({
    key: `atrium.${name}.${profile?.id}`,
    defaultValue: '',
    getInitialValueInEffect: false,
  });
  return [text, setText];
}
