import type { Assistant } from '@app/llm/llm.contract.js';
import { Box, Button, Popover, Radio, Stack, Text } from '@mantine/core';
import { Calculator, ChevronDown, Globe, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ASSISTANTS } from '../shell/assistants.js';
import { useDestination } from './use-destination.js';

const LOOKS = {
  internal: { color: 'teal', icon: <ShieldCheck /> },
  external: { color: 'indigo', icon: <Globe /> },
  none: { color: 'gray', icon: <Calculator /> },
};

const TEXTS = { analyst: 'destination', ekuaibao: 'expenses', bip: 'college' } as const;

interface Props {
  internalOnly: boolean;
  assistant?: Assistant;
}

export function DestinationBadge({ internalOnly, assistant = 'analyst' }: Props): ReactNode {
  const { t } = useTranslation();
  const destination = useDestination(internalOnly, assistant);
  if (!destination) return null;

  const { provider, model, options, choose } = destination;
  const { color, icon } = LOOKS[provider];
  const name = t(`destination.${provider}`);
  return (
    <Popover position="bottom-end" width={310} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button
          variant="light"
          color={color}
          size="xs"
          radius="xl"
          fz="sm"
          leftSection={icon}
          px="sm"
          aria-label={`${t('destination.title')}: ${name}`}
        >
          {name}
          <Box component={ChevronDown} visibleFrom="sm" ms={6} />
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="xs">
          <Text size="sm" fw={600}>
            {t('destination.title')} · {t(ASSISTANTS[assistant].name)}
          </Text>
          <Text size="sm">{t(`${TEXTS[assistant]}.explain.${provider}`)}</Text>
          {internalOnly && <Text size="sm">{t('destination.internalOnly')}</Text>}
          {options.some((option) => option.provider !== provider) ? (
            <Radio.Group label={t('destination.choose')} value={provider}>
              {options.map((option) => (
                <Radio
                  key={option.provider}
                  mt="xs"
                  value={option.provider}
                  label={t(`destination.${option.provider}`)}
                  description={option.model}
                  onChange={() => choose(option.provider)}
                />
              ))}
            </Radio.Group>
          ) : (
            model && (
              <Text size="xs" c="dimmed">
                {model}
              </Text>
            )
          )}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
