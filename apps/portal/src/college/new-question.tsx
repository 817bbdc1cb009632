import { Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ChatLayout } from '../chat/chat-layout.js';
import { Suggestions } from '../chat/suggestions.js';
import { Welcome } from '../chat/welcome.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { CollegeComposer } from './college-composer.js';
import { ConnectionNotice } from './connection-notice.js';
import { HeldQuestion } from './held-question.js';
import { useAsk } from './use-ask.js';

export function NewQuestion(): ReactNode {
  const { t } = useTranslation();
  const asking = useAsk();
  const example = useMutation({ mutationFn: asking.ask });
  const composer = <CollegeComposer onSend={asking.ask} />;

  if (asking.held)
    return (
      <ChatLayout composer={composer}>
        <HeldQuestion {...asking} />
      </ChatLayout>
    );
  return (
    <Welcome title={t('college.welcome')} promise={t('college.promise')}>
      <Stack gap="xs">
        <ConnectionNotice />
        {composer}
      </Stack>
      <Stack component="section" gap="xs" aria-label={t('college.try')}>
        <Text size="sm" c="dimmed">
          {t('college.try')}
        </Text>
        <Suggestions
          questions={Object.values(t('college.examples', { returnObjects: true }))}
          disabled={example.isPending}
          onPick={example.mutate}
        />
        <ErrorAlert error={example.error} />
        <Text size="xs" c="dimmed">
          {t('college.limits')}
        </Text>
      </Stack>
    </Welcome>
  );
}
