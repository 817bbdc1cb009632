interface ClientSetup {
  key: 'claudeCode' | 'cursor' | 'vsCode';
  name: string;
  /** With no token, the client signs in by OAuth. */
  lines: (url: string, token?: string) => string;
}

const json = (value: object): string => JSON.stringify(value, null, 2);
const headersFor = (token?: string): object | undefined =>
  token ? { Authorization: `Bearer ${token}` } : undefined;

export const CLIENT_SETUPS: ClientSetup[] = [
  {
    key: 'claudeCode',
    name: 'Claude Code',
    lines: (url, token) =>
      `claude mcp add --transport http atrium ${url}${token ? ` --header "Authorization: Bearer ${token}"` : ''}`,
  },
  {
    key: 'cursor',
    name: 'Cursor',
    lines: (url, token) => json({ mcpServers: { atrium: { url, headers: headersFor(token) } } }),
  },
  {
    key: 'vsCode',
    name: 'VS Code',
    lines: (url, token) => json({ servers: { atrium: { type: 'http', url, headers: headersFor(token) } } }),
  },
];
