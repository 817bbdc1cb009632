import { Settings } from '@app/config';
import { AppError, type Check, CheckRegistry, type Finding } from '@app/core';
import { Network } from '@app/network';
import { Injectable } from '@nestjs/common';
import { listTools } from './list-tools.js';
import { type ServerEntry, ServerList } from './server-list.service.js';

@Injectable()
export class ServersCheck implements Check {
  readonly name = 'mcp servers';
  readonly title = { en: 'Other MCP servers', zh: '其他 MCP 服务器' };

  constructor(
    registry: CheckRegistry,
    private readonly settings: Settings,
    private readonly servers: ServerList,
    private readonly network: Network,
  ) {
    registry.register(this);
  }

  async *run(): AsyncIterable<Finding> {
    const servers = await this.servers.all();
    const file = this.settings.mcp.serversFile;
    if (servers.length === 0) {
      const en = `No server is listed. Add one to ${file}, which needs no restart.`;
      yield { status: 'skipped', text: { en, zh: `尚未登记服务器。在 ${file} 中添加即可，无需重启。` } };
    }
    yield* await Promise.all(servers.map((server) => about(server, file, this.network)));
  }
}

async function about(server: ServerEntry, file: string, network: Network): Promise<Finding> {
  const { name } = server;
  try {
    const { tools, missing } = await listTools(server, network);
    if (missing.length === 0) {
      const en = `${name} answers. Tools that may be used: ${tools.length}.`;
      return { status: 'ok', text: { en, zh: `${name} 已应答，可用的工具有 ${tools.length} 个。` } };
    }
    return {
      status: 'warning',
      text: {
        en: `${name} does not offer ${missing.join(', ')}. Correct its tools in ${file}.`,
        zh: `${name} 没有提供 ${missing.join('、')}。请更正 ${file} 中它的 tools。`,
      },
    };
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return { status: 'failed', text: error.text };
  }
}
