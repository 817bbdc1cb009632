import { Group, Text, UnstyledButton } from '@mantine/core';
import {
  FolderOpen,
  GraduationCap,
  Inbox,
  NotebookPen,
  Plug,
  ReceiptText,
  Repeat,
  SquarePen,
  Wrench,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NavLink } from 'react-router';
import { AccountMenu } from '../account/account-menu.js';
import { OpenFormsCount } from '../forms/open-forms-count.js';
import logo from './logo.svg';
import { SessionList } from './session-list.js';
import classes from './shell.module.css';

export function Sidebar(): ReactNode {
  const { t } = useTranslation();
  const places = [
    { to: '/', icon: <SquarePen />, label: t('chat.new') },
    { to: '/expenses', icon: <ReceiptText />, label: t('expenses.title') },
    { to: '/college', icon: <GraduationCap />, label: t('college.title'), end: true },
    { to: '/forms', icon: <Inbox />, label: t('forms.title'), count: <OpenFormsCount /> },
    { to: '/files', icon: <FolderOpen />, label: t('files.title') },
    { to: '/saved', icon: <Repeat />, label: t('saved.title') },
    { to: '/memory', icon: <NotebookPen />, label: t('memory.title') },
    { to: '/servers', icon: <Wrench />, label: t('servers.title') },
    { to: '/connect', icon: <Plug />, label: t('connect.title') },
  ];
  return (
    <nav className={classes.sidebar}>
      <Group gap="xs" px={8} pt={7} pb="md">
        <img src={logo} alt="" width={26} height={26} />
        <Text fw={600}>Atrium</Text>
      </Group>
      {places.map(({ to, icon, label, count, end }) => (
        <div key={to} className={classes.row}>
          <UnstyledButton component={NavLink} to={to} end={end} className={classes.link}>
            {icon}
            {label}
            {count}
          </UnstyledButton>
        </div>
      ))}
      <SessionList />
      <div className={classes.row}>
        <AccountMenu className={classes.link} />
      </div>
    </nav>
  );
}
