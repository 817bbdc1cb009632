import { CORPORATION } from '../company/people.js';
import { refuse, required } from '../wire.js';
export function accessRoutes(tokens, links, origin) {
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
