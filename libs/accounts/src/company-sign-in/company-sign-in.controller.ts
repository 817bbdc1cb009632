import { Settings } from '@app/config';
import { ClientAddress, ownOrigin, Returns } from '@app/http';
import { Body, Controller, Get, Logger, Post, Req, Res } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { CookieOptions, Request, Response } from 'express';
import { CurrentCaller, type LoggedInCaller, Open } from '../access.js';
import {
  type AttachRequest,
  attachRequestSchema,
  type SignInOffer,
  signInOfferSchema,
  type SignInRedirect,
  signInRedirectSchema,
  type SignInRequest,
  signInRequestSchema,
} from '../company-sign-in.contract.js';
import { LOGIN_COOKIE } from '../cookie.strategy.js';
import type { Identity } from '../credentials.service.js';
import { loginCookieOptions } from '../login-cookie.js';
import { Logins } from '../logins.service.js';
import { type Outcome, OUTCOME_PARAMETER } from '../sign-in-outcomes.contract.js';
import {
  type Attempt,
  ATTEMPT_LIFETIME_MS,
  CALLBACK_PATH,
  CompanySignIn,
} from './company-sign-in.service.js';
import { SignInFailure } from './sign-in-failure.js';

const ATTEMPT_COOKIE = 'company_sign_in';

@Controller('api/company-sign-in')
export class CompanySignInController {
  private readonly logger = new Logger(CompanySignInController.name);
  private readonly attemptCookie: CookieOptions;

  constructor(
    private readonly settings: Settings,
    private readonly signIn: CompanySignIn,
    private readonly logins: Logins,
  ) {
    this.attemptCookie = {
      ...loginCookieOptions(settings),
      path: CALLBACK_PATH,
      maxAge: ATTEMPT_LIFETIME_MS,
    };
  }

  @Get()
  @Returns(signInOfferSchema, "Whether users can sign in through the company's provider")
  @Open()
  offer(): SignInOffer {
    const { companySignIn } = this.settings;
    return { enabled: Boolean(companySignIn), name: companySignIn?.name ?? null };
  }

  @Post()
  @Returns(signInRedirectSchema, 'Begin a company sign-in in this browser')
  @Open()
  begin(
    @Body({ schema: signInRequestSchema }) { return_to }: SignInRequest,
    @Res({ passthrough: true }) response: Response,
  ): Promise<SignInRedirect> {
    return this.sendToProvider(response, return_to);
  }

  @Post('attach')
  @Returns(signInRedirectSchema, 'Begin to attach your company account to this user')
  async attach(
    @CurrentCaller() caller: LoggedInCaller,
    @Body({ schema: attachRequestSchema }) { return_to, password }: AttachRequest,
    @ClientAddress() address: string,
    @Res({ passthrough: true }) response: Response,
  ): Promise<SignInRedirect> {
    await this.logins.confirmPassword(caller.userId, password, address);
    return this.sendToProvider(response, return_to, caller);
  }

  @Get('callback')
  @ApiOperation({ summary: 'Where the provider sends the browser back to' })
  @ApiResponse({ status: 303, description: `To the page, with ?${OUTCOME_PARAMETER}= unless it logged in` })
  @Open()
  async callback(@Req() request: Request, @Res() response: Response): Promise<void> {
    const origin = ownOrigin(request, this.settings.publicUrl);
    const reply = new URL(request.originalUrl, origin).searchParams;
    const attempt = await this.signIn.attemptIn(String(request.cookies[ATTEMPT_COOKIE]), reply);
    const outcome = attempt ? await this.finish(attempt, reply, response) : 'expired';

    const page = new URL(attempt?.returnTo ?? '/', origin);
    if (outcome) page.searchParams.set(OUTCOME_PARAMETER, outcome);
    response.redirect(303, page.href);
  }

  private async sendToProvider(
    response: Response,
    returnTo: string,
    attachTo?: Identity,
  ): Promise<SignInRedirect> {
    const origin = ownOrigin(response.req, this.settings.publicUrl);
    const { url, cookie } = await this.signIn.begin(origin, returnTo, attachTo);
    response.cookie(ATTEMPT_COOKIE, cookie, this.attemptCookie);
    return { redirect_to: url.href };
  }

  private async finish(
    attempt: Attempt,
    reply: URLSearchParams,
    response: Response,
  ): Promise<Outcome | undefined> {
    response.clearCookie(ATTEMPT_COOKIE, this.attemptCookie);
    try {
      const login = await this.signIn.finish(attempt, reply);
      if (!login) return 'attached';
      response.cookie(LOGIN_COOKIE, login, loginCookieOptions(this.settings));
      return undefined;
    } catch (error) {
      if (error instanceof SignInFailure) return error.outcome;
      this.logger.error(error);
      return 'failed';
    }
  }
}
