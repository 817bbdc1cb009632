import type { Provider } from '@app/core/core.contract.js';
import type { Assistant, ProviderSettings } from '@app/llm/llm.contract.js';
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

/** Where an assistant will send the next request, by the gateway's order of precedence. */
export function useDestination(
  internalOnly: boolean,
  assistant: Assistant = 'analyst',
): Destination | undefined {
  const { data: profile } = useQuery(profileQuery);
  // An admin can switch the provider at any time.
  const { data: settings } = useQuery({ ...providersQuery, refetchInterval: 15_000 });
  const [preferred, choose] = useLocalStorage<Provider | null>({
    key: `atrium.provider.${profile?.id}`,
    defaultValue: null,
    getInitialValueInEffect: false,
  });
  if (!settings) return undefined;

  const imposed = internalOnly ? 'internal' : settings.pins[assistant];
  // Only a question to the analyst can name a provider.
  const mayChoose = assistant === 'analyst' && settings.users_may_choose && !imposed;
  const options = mayChoose ? settings.available : [];
  const choice = options.find(({ provider }) => provider === preferred)?.provider;
  const wanted = imposed ?? choice ?? settings.provider;
  const connected = settings.available.find(({ provider }) => provider === wanted);
  return { provider: connected?.provider ?? 'none', model: connected?.model, options, choose };
}
