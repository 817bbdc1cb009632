import type { ServerView } from '@app/mcp/servers.contract.js';
import { Button, Code, NavLink, Paper, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { get, profileQuery } from '../api/queries.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { Pending } from '../ui/pending.js';
import { toolsQuery } from './tools-query.js';

const EXAMPLE = `{
  "mcpServers": {
    "warehouse": {
      "url": "https://warehouse.example.com/mcp",
      "headers": { "Authorization": "Bearer …" },
      "tools": ["list_stock"]
    }
  }
}`;

export function ServerList(): ReactNode {
  const { t } = useTranslation();
  const { data: servers, error } = useQuery({ ...get<ServerView[]>('servers'), retry: false });
  const isAdmin = useQuery(profileQuery).data?.is_admin;
  if (!servers || error) return <Pending error={error} />;

  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        {t('servers.help')}
      </Text>
      {servers.map(({ name }) => (
        <ServerCard key={name} server={name} />
      ))}
      {servers.length === 0 && (
        <Paper withBorder p="md">
          <Text fw={600}>{t('servers.empty')}</Text>
          <Text size="sm" my="xs">
            {t(isAdmin ? 'servers.setUp' : 'servers.askAdmin')}
          </Text>
          {isAdmin && (
            <Code block tabIndex={0}>
              {EXAMPLE}
            </Code>
          )}
        </Paper>
      )}
    </Stack>
  );
}

function ServerCard({ server }: { server: string }): ReactNode {
  return (
    <Paper component="section" aria-label={server} withBorder p="sm" style={{ overflowWrap: 'anywhere' }}>
      <Title order={2} size="h5" mb="xs">
        {server}
      </Title>
      <Tools server={server} />
    </Paper>
  );
}

function Tools({ server }: { server: string }): ReactNode {
  const { t } = useTranslation();
  const { data, error, isFetching, refetch } = useQuery(toolsQuery(server));
  if (error) {
    return (
      <>
        <ErrorAlert error={error} />
        <Button variant="default" size="xs" mt="xs" loading={isFetching} onClick={() => void refetch()}>
          {t('servers.tryAgain')}
        </Button>
      </>
    );
  }
  if (!data) return <Pending />;

  const { tools, missing } = data;
  return (
    <>
      {tools.map(({ name, title, description }) => (
        <NavLink
          key={name}
          component={Link}
          to={`?${new URLSearchParams({ server, tool: name })}`}
          label={title}
          description={
            <Text component="span" inherit lineClamp={2}>
              {description}
            </Text>
          }
          rightSection={<ChevronRight />}
        />
      ))}
      {(missing.length > 0 || tools.length === 0) && (
        <Text size="xs" c="dimmed" mt="xs">
          {missing.length > 0 ? t('servers.missing', { names: missing.join(', ') }) : t('servers.noTools')}
        </Text>
      )}
    </>
  );
}
