import { isIP } from 'node:net';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { Request } from 'express';

/** As the `TRUST_PROXY` proxies tell it, and in one spelling, so that a client is one client to a throttle. */
export function clientAddress({ ip = '', socket }: Request): string {
  // Some proxies add the client's port.
  const told = ip.replace(/^([\d.]+):\d+$|^\[(.+)\](?::\d+)?$/, '$1$2');
  // With more proxies trusted than there are, it is any text that the client sent.
  const address = isIP(told) ? told : (socket.remoteAddress ?? '');
  return address.replace(/^::ffff:(?=\d+\.)/, '');
}

export const ClientAddress = createParamDecorator((_: unknown, context: ExecutionContext) =>
  clientAddress(context.switchToHttp().getRequest()),
);
