import { createSecretKey } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { PassportStrategy } from '@nestjs/passport';
import type { Request } from 'express';
import { Strategy } from 'passport-jwt';
import { Credentials, type Identity } from './credentials.service.js';
import { SigningKey } from './signing-key.js';

export const LOGIN_COOKIE = 'access_token';

@Injectable()
export class CookieStrategy extends PassportStrategy(Strategy, 'cookie') {
  constructor(
    key: SigningKey,
    private readonly credentials: Credentials,
  ) {
    super({
      // Given a string, jsonwebtoken tries to read it as a public key on every request. Passport's types lack this form.
      secretOrKey: createSecretKey(key.secret, 'utf8') as unknown as Buffer,
      algorithms: ['HS256'],
      jwtFromRequest: (request: Request) => {
        const cookie: unknown = request.cookies[LOGIN_COOKIE];
        return typeof cookie === 'string' ? cookie : null;
      },
    });
  }

  validate({ jti }: { jti: string }): Promise<Identity> {
    return this.credentials.identify('login', jti);
  }
}
