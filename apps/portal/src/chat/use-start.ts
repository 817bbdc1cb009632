import type { Question } from '@app/analyst/analyst.contract.js';
import type { ToolCall, ToolRequest } from '@app/analyst/tools.contract.js';
import type { FileView } from '@app/files/files.contract.js';
import type { StartedTask } from '@app/tasks/tasks.contract.js';
import { useQueryClient } from '@tanstack/react-query';
import { useNavigate } from 'react-router';
import { providersQuery, sessionsQuery } from '../api/queries.js';
import { request } from '../api/request.js';
import { useDestination } from '../destination/use-destination.js';

interface Starters {
  ask: (message: string, files: Pick<FileView, 'id'>[], table?: string) => Promise<void>;
  runTool: (call: ToolCall, files: FileView[]) => Promise<void>;
}

/** Starts an analysis, and opens its session if that is new. */
export function useStart(internalOnly: boolean, onStarted: () => void, sessionId?: number): Starters {
  const queryClient = useQueryClient();
  const navigate = useNavigate();
  const shown = useDestination(internalOnly)?.provider;

  async function start(path: string, body: Question | ToolRequest): Promise<void> {
    const task = await request<StartedTask>('POST', path, { ...body, session_id: sessionId }).finally(() =>
      queryClient.invalidateQueries(providersQuery),
    );
    await queryClient.invalidateQueries(sessionsQuery);
    if (task.session_id !== sessionId) await navigate(`/sessions/${task.session_id}`);
    onStarted();
  }

  return {
    ask: (message, files, table) =>
      start('/chat/stream', {
        message,
        file_ids: files.map(({ id }) => id),
        active_table: table,
        // If an admin has just switched models, the server refuses instead of using one that the user did not see.
        provider: shown === 'none' ? undefined : shown,
      }),
    runTool: ({ name, input }, files) =>
      start(`/tools/${name}/stream`, { input, file_ids: files.map(({ id }) => id) }),
  };
}
