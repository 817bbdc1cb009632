import { AuditModule } from '@app/audit';
import { DatabaseModule } from '@app/database';
import { NetworkModule } from '@app/network';
import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AccessGuard } from './access.guard.js';
import { Credential, LoginFailure, User } from './accounts.entity.js';
import { CompanySignInController } from './company-sign-in/company-sign-in.controller.js';
import { CompanySignIn } from './company-sign-in/company-sign-in.service.js';
import { CompanyUsers } from './company-sign-in/company-users.service.js';
import { IdentityProvider } from './company-sign-in/identity-provider.client.js';
import { CookieStrategy } from './cookie.strategy.js';
import { Credentials } from './credentials.service.js';
import { CredentialsStore } from './credentials.store.js';
import { ExpiredAccessPurge } from './expired-access.store.js';
import { LoginFailuresStore } from './login-failures.store.js';
import { LoginThrottle } from './login-throttle.service.js';
import { LoginController } from './login.controller.js';
import { Logins } from './logins.service.js';
import { McpAccess } from './mcp-access.service.js';
import { ConnectedAppsController } from './oauth/connected-apps.controller.js';
import { ConnectedApps } from './oauth/connected-apps.service.js';
import { ConsentsController } from './oauth/consents.controller.js';
import { Consents } from './oauth/consents.service.js';
import { OAuthProviders } from './oauth/oauth-providers.service.js';
import { OAuthRecordsStore } from './oauth/oauth-records.store.js';
import { OAuthController } from './oauth/oauth.controller.js';
import { OAuthRecord } from './oauth/oauth.entity.js';
import { RegistrationThrottle } from './oauth/registration-throttle.service.js';
import { Pairings } from './pairings.service.js';
import { SigningKey, signingKeyProvider } from './signing-key.js';
import { TokensController } from './tokens.controller.js';
import { UsersController } from './users.controller.js';
import { Users } from './users.service.js';
import { UsersStore } from './users.store.js';

@Module({
  imports: [
    AuditModule,
    DatabaseModule,
    NetworkModule,
    TypeOrmModule.forFeature([User, Credential, LoginFailure, OAuthRecord]),
  ],
  controllers: [
    CompanySignInController,
    ConnectedAppsController,
    ConsentsController,
    LoginController,
    TokensController,
    UsersController,
  ],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    CompanySignIn,
    CompanyUsers,
    ConnectedApps,
    Consents,
    CookieStrategy,
    Credentials,
    CredentialsStore,
    ExpiredAccessPurge,
    IdentityProvider,
    LoginFailuresStore,
    Logins,
    LoginThrottle,
    McpAccess,
    OAuthController,
    OAuthProviders,
    OAuthRecordsStore,
    Pairings,
    RegistrationThrottle,
    signingKeyProvider,
    Users,
    UsersStore,
  ],
  exports: [Credentials, IdentityProvider, McpAccess, Pairings, SigningKey, Users],
})
export class AccountsModule {}
