export {
  AdminOnly,
  CurrentCaller,
  ExtensionOnly,
  type LoggedInCaller,
  OnlyReads,
  Open,
  ScraperOrAdmin,
} from './access.js';
export { foreignOrigin, readOnlyToken } from './account-errors.js';
export { AccountsModule } from './accounts.module.js';
export { CompanySignInCheck } from './company-sign-in/company-sign-in.check.js';
export { LOGIN_COOKIE } from './cookie.strategy.js';
export { Credentials } from './credentials.service.js';
export { Pairings } from './pairings.service.js';
export { usersFromCsv } from './users-csv.js';
export { Users } from './users.service.js';
export { randomPassword } from './secrets.js';
export { McpAccess } from './mcp-access.service.js';
export { OAuthController } from './oauth/oauth.controller.js';
export { SigningKey } from './signing-key.js';
