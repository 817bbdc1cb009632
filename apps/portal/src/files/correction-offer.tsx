import type { Offer } from '@app/files/files.contract.js';
import { Alert, Button, List, Stack } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { Check, WandSparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { fileQuery } from '../api/queries.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { useReadAgain } from './use-read-again.js';

interface Props {
  name: string;
  offer: Offer;
  isReading: boolean;
  onApply: () => void;
  onDecline?: () => void;
}

export function OfferAlert({ name, offer, isReading, onApply, onDecline }: Props): ReactNode {
  const { t } = useTranslation();
  return (
    <Alert
      role="status"
      p="sm"
      icon={<WandSparkles />}
      title={t('offer.title', { name, other: offer.file_name })}
      styles={{ label: { overflowWrap: 'anywhere' } }}
      withCloseButton={!!onDecline}
      closeButtonLabel={t('offer.decline')}
      onClose={onDecline}
    >
      <Stack gap="xs" align="start">
        <List size="sm" mah={160} style={{ overflowWrap: 'anywhere', overflowY: 'auto' }}>
          {offer.notes.map(({ kind, text }, index) => (
            <List.Item key={index} c={kind === 'carried_over' ? undefined : 'var(--atrium-caution)'}>
              {text}
            </List.Item>
          ))}
        </List>
        {offer.notes.some(({ kind }) => kind === 'carried_over') && (
          <Button size="xs" loading={isReading} onClick={onApply}>
            {t('offer.apply')}
          </Button>
        )}
      </Stack>
    </Alert>
  );
}

/** A file's offer away from its own page, until the user takes or declines it. */
export function CorrectionOffer({ fileId }: { fileId: number }): ReactNode {
  const { t } = useTranslation();
  const { data: file } = useQuery(fileQuery(fileId));
  const reading = useReadAgain(fileId);
  const [declined, setDeclined] = useLocalStorage<number[]>({
    key: 'atrium.declinedOffers',
    defaultValue: [],
  });

  if (file && file.version === reading.data?.version) {
    return (
      <Alert
        role="status"
        p="sm"
        icon={<Check />}
        withCloseButton
        closeButtonLabel={t('common.close')}
        onClose={reading.reset}
      >
        {t('offer.applied', { name: file.name })}
      </Alert>
    );
  }
  const offer = file?.offer;
  if (!offer || declined.includes(fileId)) return null;
  return (
    <>
      <OfferAlert
        name={file.name}
        offer={offer}
        isReading={reading.isPending}
        onApply={() => reading.mutate(offer.corrections)}
        onDecline={() => setDeclined([...declined, fileId])}
      />
      <ErrorAlert error={reading.error} />
    </>
  );
}
