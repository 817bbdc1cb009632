import type { Language } from '@app/core';
import { errorReplySchema, idSchema, textSchema } from '@app/core/core.contract.js';
import { LANGUAGE_COOKIE } from '@app/core/language-cookie.contract.js';
import {
  applyDecorators,
  createParamDecorator,
  type ExecutionContext,
  HttpCode,
  Param,
} from '@nestjs/common';
import { ApiDefaultResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { parse } from 'cookie';
import type { Request } from 'express';
import { z } from 'zod';

/** Describes a route in the OpenAPI document. Success is 200, also for POST. */
export function Returns(reply: z.ZodType, summary: string): MethodDecorator {
  return applyDecorators(
    HttpCode(200),
    ApiOperation({ summary }),
    ApiOkResponse({ standardSchema: reply, description: 'Success' }),
    ApiDefaultResponse({ standardSchema: errorReplySchema, description: 'An error that names its cause' }),
  );
}

/** The integer `:id` in a route's path. */
export const IdParam = (): ParameterDecorator => Param('id', { schema: z.coerce.number().pipe(idSchema) });

export const TaskId = (): ParameterDecorator => Param('id', { schema: textSchema(100) });

/** The portal's language, else the one that `Accept-Language` prefers, or `fallback` when it names neither of ours. */
export function languageOf(request: Request, fallback: Language = 'en'): Language {
  const shown = parse(request.headers.cookie ?? '')[LANGUAGE_COOKIE] ?? '';
  const preferred = [shown, ...request.acceptsLanguages()].find((tag) => /^(en|zh)\b/i.test(tag));
  return preferred ? (preferred.slice(0, 2).toLowerCase() as Language) : fallback;
}

export const RequestLanguage = createParamDecorator(
  (fallback: Language | undefined, context: ExecutionContext) =>
    languageOf(context.switchToHttp().getRequest(), fallback),
);
