import type { Assistant } from '@app/llm/llm.contract.js';
import { Group, Text, UnstyledButton } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { FolderOpen, Inbox, NotebookPen, Repeat, Search, Settings, Shield, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NavLink } from 'react-router';
import { AccountMenu } from '../account/account-menu.js';
import { profileQuery } from '../api/queries.js';
import { OpenFormsCount } from '../forms/open-forms-count.js';
import { RecentSessions } from '../history/recent-sessions.js';
import { ASSISTANTS } from './assistants.js';
import logo from './logo.svg';
import classes from './shell.module.css';
import { keysOf, SHORTCUTS } from './use-shortcuts.js';

export function Sidebar({ closeButton }: { closeButton?: ReactNode }): ReactNode {
  const { t } = useTranslation();
  const isAdmin = useQuery(profileQuery).data?.is_admin;
  return (
    <nav className={classes.sidebar} aria-label={t('sidebar.menu')}>
      <Group gap="xs" mih={56} px={18}>
        <img src={logo} alt="" width={26} height={26} />
        <Text fw={600}>Atrium</Text>
        {closeButton}
      </Group>
      <div className={classes.places}>
        <div role="group" aria-label={t('sidebar.assistants')} className={classes.assistants}>
          <AssistantLink assistant="analyst" />
          <AssistantLink assistant="ekuaibao" />
          <AssistantLink assistant="bip" />
        </div>
        <Place to="/history">
          <Search />
          {t('history.search')}
          <Text span size="xs" c="dimmed" ms="auto" visibleFrom="sm" aria-hidden>
            {keysOf(SHORTCUTS.search).join(' ')}
          </Text>
        </Place>
        <Place to="/forms">
          <Inbox />
          {t('forms.title')}
          <OpenFormsCount />
        </Place>
        <Place to="/files">
          <FolderOpen />
          {t('files.title')}
        </Place>
        <Place to="/saved">
          <Repeat />
          {t('saved.title')}
        </Place>
        <Place to="/memory">
          <NotebookPen />
          {t('memory.title')}
        </Place>
        <Place to="/servers">
          <Wrench />
          {t('servers.title')}
        </Place>
        <RecentSessions />
      </div>
      <div className={classes.foot}>
        {isAdmin && (
          <Place to="/admin">
            <Shield />
            {t('sidebar.admin')}
          </Place>
        )}
        <div className={classes.account}>
          <div className={classes.row}>
            <AccountMenu className={classes.link} />
          </div>
          <Place to="/settings" aria-label={t('settings.title')} title={t('settings.title')}>
            <Settings />
          </Place>
        </div>
      </div>
    </nav>
  );
}

function AssistantLink({ assistant }: { assistant: Assistant }): ReactNode {
  const { t } = useTranslation();
  const { home, icon, name } = ASSISTANTS[assistant];
  return (
    // A college conversation is marked in the history instead.
    <Place to={home} end={assistant === 'bip'}>
      <span className={classes.tile}>{icon}</span>
      <div>
        <Text size="sm" fw={600} lh={1.3}>
          {t(name)}
        </Text>
        <Text size="xs" c="dimmed" lh={1.3}>
          {t(`sidebar.start.${assistant}`)}
        </Text>
      </div>
    </Place>
  );
}

function Place(props: { to: string; end?: boolean; title?: string; children: ReactNode }): ReactNode {
  return (
    <div className={classes.row}>
      <UnstyledButton component={NavLink} className={classes.link} {...props} />
    </div>
  );
}
