import type { Provider } from '@app/core/core.contract.js';
import type { ProviderSettings } from '@app/llm/llm.contract.js';
import { useLocalStorage } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { profileQuery, providersQuery } from '../api/queries.js';

interface Destination {
  /** `none` when no model is connected for this work, so that rules answer. */
  provider: Provider | 'none';
  model?: string;
  /** What the user may choose from. Empty when the choice is not theirs. */
  options: ProviderSettings['available'];
  choose: (provider: Provider) => void;
}

/** Where the analyst will send the next question, by the gateway's order of precedence. */
export function useDestination(internalOnly: boolean): Destination | undefined {
  const { data: profile } = useQuery(profileQuery);
  // An admin can switch the provider at any time.
  const { data: settings } = useQuery({ ...providersQuery, refetchInterval: 15_000 });
  const [preferred, choose] = useLocalStorage<Provider | null>({
    key: `atrium.provider.${profile?.id}`,
    defaultValue: null,
    getInitialValueInEffect: false,
  });
  if (!settings) return undefined;

  const imposed = internalOnly ? 'internal' : settings.pins.analyst;
  const options = settings.users_may_choose && !imposed ? settings.available : [];
  const choice = options.find(({ provider }) => provider === preferred)?.provider;
  const wanted = imposed ?? choice ?? settings.provider;
  const connected = settings.available.find(({ provider }) => provider === wanted);
  return { provider: connected?.provider ?? 'none', model: connected?.model, options, choose };
}
