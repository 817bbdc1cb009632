import { createBrowserRouter, type RouteObject } from 'react-router';
import { LoginGate } from '../account/login-gate.js';
import { ChatPage } from '../chat/chat-page.js';
import { Pending } from '../ui/pending.js';
import { BrokenPage, FailedPage, NotFoundPage } from './problem-pages.js';
import { Shell } from './shell.js';

/** Only the analyst's first screen is in the first script. */
const pages: RouteObject[] = [
  { index: true, Component: ChatPage },
  {
    path: 'sessions/:sessionId',
    lazy: async () => ({ Component: (await import('../chat/session-page.js')).SessionPage }),
  },
  {
    path: 'history',
    lazy: async () => ({ Component: (await import('../history/history-page.js')).HistoryPage }),
  },
  {
    path: 'settings',
    lazy: async () => ({ Component: (await import('../settings/settings-page.js')).SettingsPage }),
  },
  {
    path: 'files',
    lazy: async () => ({ Component: (await import('../files/files-page.js')).FilesPage }),
  },
  {
    path: 'files/:fileId',
    lazy: async () => ({ Component: (await import('../files/file-page.js')).FilePage }),
  },
  {
    path: 'memory',
    lazy: async () => ({ Component: (await import('../memory/memory-page.js')).MemoryPage }),
  },
  {
    path: 'saved',
    lazy: async () => ({ Component: (await import('../saved/saved-page.js')).SavedPage }),
  },
  {
    path: 'connect',
    lazy: async () => ({ Component: (await import('../connect/connect-page.js')).ConnectPage }),
  },
  {
    path: 'servers',
    lazy: async () => ({ Component: (await import('../servers/servers-page.js')).ServersPage }),
  },
  {
    path: 'expenses/*',
    lazy: async () => ({ Component: (await import('../expenses/expenses-page.js')).ExpensesPage }),
  },
  {
    path: 'college/:sessionId?',
    lazy: async () => ({ Component: (await import('../college/college-page.js')).CollegePage }),
  },
  {
    path: 'college/connect',
    lazy: async () => ({ Component: (await import('../college/connection-page.js')).ConnectionPage }),
  },
  {
    path: 'forms',
    lazy: async () => ({ Component: (await import('../forms/open-forms-page.js')).OpenFormsPage }),
  },
  {
    path: 'tasks/:taskId',
    lazy: async () => ({ Component: (await import('../forms/task-page.js')).TaskPage }),
  },
  {
    path: 'admin/*',
    lazy: async () => ({ Component: (await import('../admin/admin-page.js')).AdminPage }),
  },
  { path: '*', Component: NotFoundPage },
];

export const router = createBrowserRouter([
  {
    path: 'consent/:interactionId',
    lazy: async () => ({ Component: (await import('../connect/consent-page.js')).ConsentPage }),
    ErrorBoundary: BrokenPage,
    hydrateFallbackElement: <Pending />,
  },
  {
    element: (
      <LoginGate home="/">
        <Shell />
      </LoginGate>
    ),
    ErrorBoundary: BrokenPage,
    hydrateFallbackElement: <Pending />,
    children: [{ ErrorBoundary: FailedPage, children: pages }],
  },
]);
