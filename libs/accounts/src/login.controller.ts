import { Settings } from '@app/config';
import { type Ok, okSchema } from '@app/core/core.contract.js';
import { ClientAddress, Returns } from '@app/http';
import { Body, Controller, Get, Post, Res } from '@nestjs/common';
import type { CookieOptions, Response } from 'express';
import { CurrentCaller, type LoggedInCaller, Open } from './access.js';
import {
  type Login,
  type LoginReply,
  loginReplySchema,
  loginSchema,
  type PasswordChange,
  passwordChangeSchema,
  type Profile,
  profileSchema,
} from './accounts.contract.js';
import { LOGIN_COOKIE } from './cookie.strategy.js';
import { Credentials } from './credentials.service.js';
import { loginCookieOptions } from './login-cookie.js';
import { Logins } from './logins.service.js';
import { profileOf, Users } from './users.service.js';

@Controller('api')
export class LoginController {
  private readonly cookie: CookieOptions;

  constructor(
    settings: Settings,
    private readonly logins: Logins,
    private readonly credentials: Credentials,
    private readonly users: Users,
  ) {
    this.cookie = loginCookieOptions(settings);
  }

  @Post('login')
  @Returns(loginReplySchema, 'Log in, and get the cookie')
  @Open()
  async logIn(
    @Body({ schema: loginSchema }) login: Login,
    @ClientAddress() address: string,
    @Res({ passthrough: true }) response: Response,
  ): Promise<LoginReply> {
    const { user, jwt } = await this.logins.logIn(login, address);
    response.cookie(LOGIN_COOKIE, jwt, this.cookie);
    return { ok: true, username: user.username, display_name: user.displayName };
  }

  @Post('logout')
  @Returns(okSchema, 'End this login')
  async logOut(
    @CurrentCaller() caller: LoggedInCaller,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Ok> {
    await this.credentials.endLogin(caller);
    response.clearCookie(LOGIN_COOKIE, this.cookie);
    return { ok: true };
  }

  @Get('me')
  @Returns(profileSchema, 'Who is logged in')
  async me(@CurrentCaller() caller: LoggedInCaller): Promise<Profile> {
    return profileOf(await this.users.get(caller.userId));
  }

  @Post('password')
  @Returns(okSchema, 'Change your password, which ends your other logins, your tokens and your apps')
  async changePassword(
    @CurrentCaller() caller: LoggedInCaller,
    @Body({ schema: passwordChangeSchema }) change: PasswordChange,
    @ClientAddress() address: string,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Ok> {
    response.cookie(
      LOGIN_COOKIE,
      await this.logins.changePassword(caller.userId, change, address),
      this.cookie,
    );
    return { ok: true };
  }
}
