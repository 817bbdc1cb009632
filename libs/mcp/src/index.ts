export { McpClientModule } from './client/mcp-client.module.js';
export { McpServerModule } from './server/mcp-server.module.js';
