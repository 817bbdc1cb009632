import type { CheckResult, Integration } from '@app/ops/ops.contract.js';
import { ActionIcon, Group, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { get } from '../api/queries.js';
import { request } from '../api/request.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { Fold } from '../ui/fold.js';
import { Pending } from '../ui/pending.js';
import { Card } from './card.js';
import { Finding } from './finding.js';

const WORST_FIRST = ['failed', 'warning', 'ok', 'skipped'] as const;
const MOST_UNFOLDED = 3;

export function Integrations(): ReactNode {
  const { t, i18n } = useTranslation();
  const { data: integrations, error } = useQuery(get<Integration[]>('admin', 'integrations'));
  if (!integrations) return <Pending error={error} />;

  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        {t('admin.integrations.about')}
      </Text>
      {integrations
        .toSorted((a, b) => a.title.localeCompare(b.title, i18n.language))
        .map((integration) => (
          <IntegrationCard key={integration.name} {...integration} />
        ))}
    </Stack>
  );
}

function IntegrationCard({ name, title }: Integration): ReactNode {
  const { t } = useTranslation();
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ['admin', 'integrations', name],
    queryFn: () => request<CheckResult>('POST', `/admin/integrations/${encodeURIComponent(name)}/check`),
    // A check costs calls to another system, and an old result must not pass for a new one.
    refetchOnWindowFocus: false,
    retry: false,
    gcTime: 0,
  });
  const findings = (!error && !isFetching && data?.findings) || [];
  const status = WORST_FIRST.find((one) => findings.some((finding) => finding.status === one));
  const passed = findings.filter((finding) => finding.status === 'ok');
  const folded = passed.length > MOST_UNFOLDED ? passed : [];

  const state = (
    <Group gap="xs" wrap="nowrap">
      <div role="status">
        {status && <Finding status={status} />}
        {isFetching && <Text size="sm">{t('admin.checking')}</Text>}
      </div>
      <ActionIcon
        variant="default"
        aria-label={t('admin.integrations.again', { title })}
        onClick={() => void refetch({ cancelRefetch: false })}
      >
        <RotateCw />
      </ActionIcon>
    </Group>
  );
  return (
    <Card title={title} aside={state}>
      <ErrorAlert error={error} />
      {findings.length > folded.length && (
        <Findings findings={findings.filter((one) => !folded.includes(one))} />
      )}
      {folded.length > 0 && (
        <Fold label={t('admin.integrations.passed', { passed: folded.length })}>
          <Findings findings={folded} />
        </Fold>
      )}
    </Card>
  );
}

function Findings({ findings }: Pick<CheckResult, 'findings'>): ReactNode {
  return (
    <Stack gap={6}>
      {findings.map((finding, index) => (
        <Finding key={index} {...finding} />
      ))}
    </Stack>
  );
}
