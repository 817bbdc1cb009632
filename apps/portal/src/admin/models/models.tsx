import type { Provider } from '@app/core/core.contract.js';
import type { ProviderChange, ProviderSettings } from '@app/llm/llm.contract.js';
import { Group, NativeSelect, Radio, SimpleGrid, Stack, Switch } from '@mantine/core';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { providersQuery } from '../../api/queries.js';
import { request } from '../../api/request.js';
import { ErrorAlert } from '../../ui/error-alert.js';
import { Pending } from '../../ui/pending.js';
import { Card } from '../card.js';
import { ProviderCard } from './provider-card.js';

const PROVIDERS = ['internal', 'external'] as const;
const ASSISTANTS = ['analyst', 'ekuaibao', 'bip'] as const;

export function Models(): ReactNode {
  const { t } = useTranslation();
  const queryClient = useQueryClient();
  const { data: settings, error } = useQuery(providersQuery);
  const change = useMutation({
    mutationFn: (body: ProviderChange) => request<ProviderSettings>('POST', '/settings/provider', body),
    onSuccess: (changed) => queryClient.setQueryData(providersQuery.queryKey, changed),
    scope: { id: 'provider' },
  });
  if (!settings) return <Pending error={error} />;

  const modelOf = (provider: Provider): string | undefined =>
    settings.available.find((one) => one.provider === provider)?.model;
  const options = PROVIDERS.map((value) => ({
    value,
    label: t(`destination.${value}`),
    disabled: !modelOf(value),
  }));
  const hasNoModel = settings.available.length === 0;

  return (
    <Stack gap="sm">
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="sm">
        {PROVIDERS.map((provider) => (
          <ProviderCard key={provider} provider={provider} model={modelOf(provider)} />
        ))}
      </SimpleGrid>
      <ErrorAlert error={change.error} />
      <Card
        title={t('admin.models.switch')}
        about={t(hasNoModel ? 'admin.models.none' : 'admin.models.switchAbout')}
      >
        <Radio.Group
          aria-label={t('admin.models.switch')}
          value={hasNoModel ? null : settings.provider}
          onChange={(provider) => change.mutate({ provider })}
        >
          <Group gap="lg">
            {options.map((option) => (
              <Radio key={option.value} {...option} />
            ))}
          </Group>
        </Radio.Group>
        <Switch
          mt="xs"
          label={t('admin.models.usersMayChoose')}
          description={t('admin.models.usersMayChooseAbout')}
          checked={settings.users_may_choose}
          onChange={({ target }) => change.mutate({ users_may_choose: target.checked })}
        />
      </Card>
      <Card title={t('admin.models.pins')} about={t('admin.models.pinsAbout')}>
        <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="sm">
          {ASSISTANTS.map((assistant) => (
            <NativeSelect
              key={assistant}
              label={t(`admin.assistants.${assistant}`)}
              data={[{ value: '', label: t('admin.models.unpinned') }, ...options]}
              value={settings.pins[assistant] ?? ''}
              onChange={({ target }) =>
                change.mutate({
                  pins: { [assistant]: PROVIDERS.find((one) => one === target.value) ?? null },
                })
              }
            />
          ))}
        </SimpleGrid>
      </Card>
    </Stack>
  );
}
