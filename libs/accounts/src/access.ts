import type { Caller } from '@app/core';
import { languageOf } from '@app/http';
import { applyDecorators, createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiSecurity } from '@nestjs/swagger';
import type { Request } from 'express';
import type { Identity } from './credentials.service.js';

export const Access = Reflector.createDecorator<'open' | 'admin' | 'reads' | 'extension' | 'metrics'>();

/** Every route needs a login, unless it carries this. */
export const Open = (): MethodDecorator => applyDecorators(Access('open'), ApiSecurity({}));

export const AdminOnly = (): MethodDecorator & ClassDecorator => Access('admin');

/** For a POST that changes nothing, so that a read-only token may call it. */
export const OnlyReads = (): MethodDecorator => Access('reads');

/** Takes the token of a paired browser extension, which no other route does, and no other login. */
export const ExtensionOnly = (): MethodDecorator => Access('extension');

/** Takes `METRICS_TOKEN`, which is checked without the database, or else an admin's login. */
export const ScraperOrAdmin = (): MethodDecorator => Access('metrics');

export type LoggedInCaller = Caller & Identity;

export const CurrentCaller = createParamDecorator((_: unknown, context: ExecutionContext): LoggedInCaller => {
  const request = context.switchToHttp().getRequest<Request>();
  return { ...(request.user as Identity), language: languageOf(request) };
});
