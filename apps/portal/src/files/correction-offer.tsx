import type { Offer } from '@app/files/files.contract.js';
import { Alert, Button, Stack, Text } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { TFunction } from 'i18next';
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
  const changes = describeChanges(offer, t);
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
      <Stack gap={4} align="start" style={{ overflowWrap: 'anywhere' }}>
        {[...changes, ...offer.notes.map(({ text }) => text)].map((line, index) => (
          <Text key={index} size="sm">
            {line}
          </Text>
        ))}
        {changes.length > 0 && (
          <Button size="xs" mt={4} loading={isReading} onClick={onApply}>
            {t('offer.apply')}
          </Button>
        )}
      </Stack>
    </Alert>
  );
}

function describeChanges({ corrections: { encoding, tables } }: Offer, t: TFunction): string[] {
  const lines = tables.map(({ range, header_rows, columns = {} }) =>
    [
      t(/\d$/.test(range) ? 'offer.range' : 'offer.openRange', { range, start: range.split(':')[0] }),
      ...(header_rows === undefined ? [] : [t('offer.headerRows', { count: header_rows })]),
      ...Object.entries(columns).flatMap(([letter, { type, date_order }]) =>
        [type && t(`files.types.${type}`), date_order && t(`reading.dateOrders.${date_order}`)].flatMap(
          (choice) => (choice ? t('offer.column', { letter, choice }) : []),
        ),
      ),
    ].join(' · '),
  );
  return encoding ? [t('offer.encoding', { encoding: t(`reading.encodings.${encoding}`) }), ...lines] : lines;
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
