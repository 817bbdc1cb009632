import { useSessionStorage } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { profileQuery } from '../api/queries.js';

/** What is typed for the next requisition. It outlasts a reload. */
export function useSentence(): [string, (sentence: string) => void] {
  const { data: profile } = useQuery(profileQuery);
  const [sentence, setSentence] = useSessionStorage({
    key: `atrium.sentence.${profile?.id}`,
    defaultValue: '',
    getInitialValueInEffect: false,
  });
  return [sentence, setSentence];
}
