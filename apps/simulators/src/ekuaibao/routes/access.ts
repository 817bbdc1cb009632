import { CORPORATION } from '../company/people.js';
import type { Links } from '../links.js';
import type { Tokens } from '../tokens.js';
import { refuse, required, type Route } from '../wire.js';

export type AccessRoute = 'location' | 'token' | 'refreshToken' | 'link';

export function accessRoutes(tokens: Tokens, links: Links, origin: () => string): Record<AccessRoute, Route> {
  return {
    location: {
      at: 'GET /v2/location',
      open: true,
      answer: ({ query }) =>
        required(query, 'corpId') === CORPORATION ? { value: `${origin()}/` } : refuse(400, '企业不存在'),
    },
    token: {
      at: 'POST /v1/auth/getAccessToken',
      open: true,
      answer: ({ body }) => ({ value: tokens.logIn(body) }),
    },
    refreshToken: {
      at: 'POST /v2/auth/refreshToken',
      open: true,
      answer: ({ query }) => ({ value: tokens.refresh(query) }),
    },
    link: {
      at: 'POST /v1.1/provisional/getProvisionalAuth',
      answer: ({ body }) => ({ value: links.make(body, origin()) }),
    },
  };
}
