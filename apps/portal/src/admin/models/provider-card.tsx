import type { Provider } from '@app/core/core.contract.js';
import type { TestResult } from '@app/llm/llm.contract.js';
import { Button, Code } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../../api/request.js';
import { Card } from '../card.js';
import { Finding } from '../finding.js';

/** `model` is missing when the provider is not configured. */
export function ProviderCard({ provider, model }: { provider: Provider; model?: string }): ReactNode {
  const { t } = useTranslation();
  const test = useMutation({
    mutationFn: () => request<TestResult>('POST', `/admin/providers/${provider}/test`),
  });
  const failure = test.data?.ok === false ? test.data : test.error;

  return (
    <Card
      title={t(`destination.${provider}`)}
      about={t(`admin.models.${provider}`)}
      aside={model && <Code>{model}</Code>}
    >
      {model ? (
        <>
          <Button variant="default" w="fit-content" loading={test.isPending} onClick={() => test.mutate()}>
            {t('admin.models.test')}
          </Button>
          <div role="status">
            {test.data?.ok && (
              <Finding status="ok" text={t('admin.models.answered', { ms: test.data.duration_ms })} />
            )}
            {failure && <Finding status="failed" text={failure.message} />}
          </div>
        </>
      ) : (
        <Finding
          status="skipped"
          text={t('admin.models.connect', { prefix: `LLM_${provider.toUpperCase()}` })}
        />
      )}
    </Card>
  );
}
