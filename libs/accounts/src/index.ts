export { AdminOnly, CurrentCaller, type LoggedInCaller, Open } from './access.js';
export { AccountsModule } from './accounts.module.js';
export { LOGIN_COOKIE } from './cookie.strategy.js';
export { Credentials } from './credentials.service.js';
export { usersFromCsv } from './users-csv.js';
export { Users } from './users.service.js';
export { randomPassword } from './secrets.js';
export { McpAccess } from './mcp-access.service.js';
export { SigningKey } from './signing-key.js';
