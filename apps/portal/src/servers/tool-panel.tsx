import type { ServerTool } from '@app/mcp/servers.contract.js';
import type { StartedTask } from '@app/tasks/tasks.contract.js';
import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import type { FormEvent, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../api/request.js';
import { FormFields } from '../forms/form-fields.js';
import { useFormValues } from '../forms/use-form-values.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { Pending } from '../ui/pending.js';
import { useJsonArguments } from './json-arguments.js';
import { toolsQuery } from './tools-query.js';

interface Props {
  server: string;
  /** While a call is under way, a second click must not book or pay again. */
  isBusy: boolean;
  onStart: (taskId: string) => void;
}

export function ToolPanel({ name, ...props }: Props & { name: string }): ReactNode {
  const { t } = useTranslation();
  const { data, error } = useQuery(toolsQuery(props.server));
  if (!data) return <Pending error={error} />;
  const tool = data.tools.find((offered) => offered.name === name);
  return tool ? (
    <ToolForm tool={tool} {...props} />
  ) : (
    <ErrorAlert error={{ message: t('servers.notOffered') }} />
  );
}

function ToolForm({ server, tool, isBusy, onStart }: Props & { tool: ServerTool }): ReactNode {
  const { t } = useTranslation();
  const values = useFormValues(tool.fields);
  const json = useJsonArguments(tool.json_fields);
  const path = `/servers/${encodeURIComponent(server)}/tools/${encodeURIComponent(tool.name)}/stream`;
  const start = useMutation({
    mutationFn: (input: object) => request<StartedTask>('POST', path, { arguments: input }),
    onSuccess: ({ task_id }) => onStart(task_id),
  });

  function submit(event: FormEvent): void {
    event.preventDefault();
    const [flat, nested] = [values.check(), json.check()];
    if (flat && nested) start.mutate({ ...flat, ...nested });
  }

  return (
    <form aria-label={tool.title} onSubmit={submit} style={{ overflowWrap: 'anywhere' }}>
      <Stack>
        <div>
          <Title order={2} size="h4">
            {tool.title}
          </Title>
          <Text size="sm" c="dimmed" style={{ whiteSpace: 'pre-wrap' }}>
            {tool.description}
          </Text>
        </div>
        <FormFields values={values} />
        {json.inputs}
        <ErrorAlert error={start.error} />
        <Group gap="sm">
          <Button type="submit" leftSection={<Play />} loading={start.isPending} disabled={isBusy}>
            {t('servers.run')}
          </Button>
          <Text size="xs" c="dimmed">
            {t('servers.goesTo', { server })}
          </Text>
        </Group>
      </Stack>
    </form>
  );
}
