import '@mantine/core/styles.css';
import './shell/global.css';
import { MantineProvider } from '@mantine/core';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { RouterProvider } from 'react-router/dom';
import { queryClient } from './api/query-client.js';
import { loadLanguage } from './i18n/index.js';
import { router } from './shell/router.js';
import { styleNonce } from './shell/style-nonce.js';
import { colors, theme } from './shell/theme.js';

// Zod, which comes with the forms, would try `eval` against the content security policy. Its own `config` would load it here.
Object.assign(window, { __zod_globalConfig: { jitless: true } });

const portal = (
  <StrictMode>
    <MantineProvider
      theme={theme}
      cssVariablesResolver={colors}
      defaultColorScheme="auto"
      getStyleNonce={() => styleNonce}
    >
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={router} />
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>
);

void loadLanguage().then(() => createRoot(document.getElementById('root')!).render(portal));
