import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ExchangeView } from '../transcript/exchange-view.js';
import { Reconnect } from './reconnect.js';
import type { Asking } from './use-ask.js';

export function HeldQuestion({ held, ask, dropHeld }: Asking): ReactNode {
  const { t } = useTranslation();
  return (
    <ExchangeView question={held} isLatest>
      <Reconnect askAgain={() => ask(held)} />
      <Button variant="default" size="xs" mt="xs" onClick={dropHeld}>
        {t('college.drop')}
      </Button>
    </ExchangeView>
  );
}
