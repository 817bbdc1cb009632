import { Anchor, Container, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useSearchParams } from 'react-router';
import { Page } from '../shell/page.js';
import { Call } from './call.js';
import { ServerList } from './server-list.js';
import { ToolPanel } from './tool-panel.js';
import { useTaskEnd } from '../transcript/use-task-end.js';

/** The chosen tool and its task are in the address, so a reload loses neither. */
export function ServersPage(): ReactNode {
  const { t } = useTranslation();
  const [params, setParams] = useSearchParams();
  const { server, tool, task } = Object.fromEntries(params);
  const call = useTaskEnd(task);

  return (
    <Page title={t('servers.title')}>
      <Container w="100%" size={800} py="md">
        {task || (server && tool) ? (
          <Stack>
            <Anchor component={Link} to="/servers" size="sm" me="auto">
              <span aria-hidden>← </span>
              {t('servers.back')}
            </Anchor>
            {server && tool && (
              <ToolPanel
                key={`${server}/${tool}`}
                server={server}
                name={tool}
                isBusy={Boolean(task) && !call.end && !call.error}
                onStart={(id) => setParams({ server, tool, task: id })}
              />
            )}
            <div aria-live="polite">{task && <Call key={task} taskId={task} {...call} />}</div>
          </Stack>
        ) : (
          <ServerList />
        )}
      </Container>
    </Page>
  );
}
