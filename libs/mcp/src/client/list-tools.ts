import type { Network } from '@app/network';
import type { ServerTools } from '../servers.contract.js';
import { Connection } from './connection.client.js';
import type { ServerEntry } from './server-list.service.js';
import { toolView } from './tool-view.js';

export async function listTools(server: ServerEntry, network: Network): Promise<ServerTools> {
  const connection = new Connection(server, network);
  const tools = await connection.open();
  connection.close();
  return {
    tools: tools.map(toolView),
    missing: server.tools.filter((allowed) => !tools.some((tool) => tool.name === allowed)),
  };
}
