import type { BipConnection } from '@app/bip/connection.contract.js';
import { Box, Button, Container, Kbd, Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { connectionQuery } from '../college/connection-query.js';
import { Page } from '../shell/page.js';
import { keysOf, SHORTCUTS } from '../shell/use-shortcuts.js';
import { AccountSettings } from './account-settings.js';
import { DisplaySettings } from './display-settings.js';
import { LimitSettings } from './limit-settings.js';
import { Section, Setting } from './setting.js';

export function SettingsPage(): ReactNode {
  const { t } = useTranslation();
  const { data: college } = useQuery(connectionQuery);
  return (
    <Page title={t('settings.title')}>
      <Container w="100%" size={800} py="md">
        <Stack gap="xl">
          <DisplaySettings />
          <AccountSettings />
          <LimitSettings />
          <Section title={t('settings.connections')}>
            <Elsewhere to="/connect" name={t('settings.apps')} about={t('settings.appsAbout')} />
            <Elsewhere
              to="/college/connect"
              name={t('settings.college')}
              about={college && t(`settings.collegeState.${stateOf(college)}`)}
            />
            <Elsewhere to="/expenses/aliases" name={t('settings.words')} about={t('settings.wordsAbout')} />
          </Section>
          <Box visibleFrom="sm">
            <Section title={t('settings.keyboard')}>
              {(['search', 'startNew'] as const).map((name) => (
                <Setting key={name} name={t(`settings.shortcuts.${name}`)}>
                  {keysOf(SHORTCUTS[name]).map((key) => (
                    <Kbd key={key}>{key}</Kbd>
                  ))}
                </Setting>
              ))}
            </Section>
          </Box>
        </Stack>
      </Container>
    </Page>
  );
}

/** A setting that has a screen of its own. */
function Elsewhere({ to, name, about }: { to: string; name: string; about?: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Setting name={name} about={about}>
      <Button component={Link} to={to} variant="default" aria-label={`${t('settings.manage')}: ${name}`}>
        {t('settings.manage')}
      </Button>
    </Setting>
  );
}

function stateOf({ portal_url, connected, expired }: BipConnection): 'absent' | 'on' | 'expired' | 'off' {
  if (!portal_url) return 'absent';
  if (connected) return 'on';
  return expired ? 'expired' : 'off';
}
