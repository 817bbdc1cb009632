import { textSchema } from '@app/core/core.contract.js';
import { Returns } from '@app/http';
import { Body, Controller, Get, Param, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { CurrentCaller, type LoggedInCaller } from '../access.js';
import {
  type Consent,
  type ConsentAnswer,
  consentAnswerSchema,
  type ConsentReply,
  consentReplySchema,
  consentSchema,
} from '../accounts.contract.js';
import { Consents } from './consents.service.js';

const InteractionId = (): ParameterDecorator => Param('interaction', { schema: textSchema(100) });

@Controller('api/consents/:interaction')
export class ConsentsController {
  constructor(private readonly consents: Consents) {}

  @Get()
  @Returns(consentSchema, 'The app that asks for access, in the browser that began its sign-in')
  async describe(
    @InteractionId() id: string,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Consent> {
    return this.consents.describe(await this.consents.find(id, request, response));
  }

  @Post()
  @Returns(consentReplySchema, "Allow or deny an app's access")
  async answer(
    @CurrentCaller() caller: LoggedInCaller,
    @InteractionId() id: string,
    @Body({ schema: consentAnswerSchema }) answer: ConsentAnswer,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<ConsentReply> {
    const signIn = await this.consents.find(id, request, response);
    return { redirect_to: await this.consents.answer(signIn, answer, caller) };
  }
}
