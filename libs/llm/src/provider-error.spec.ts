import { expect, test } from '@jest/globals';
import { providerFault } from './provider-error.js';

test.each([
  ['2', 2000],
  ['3600', 10_000],
  ['Fri, 01 Jan 2100 00:00:00 GMT', 10_000],
  ['Sat, 01 Jan 2000 00:00:00 GMT', 0],
  ['-5', 0],
  ['soon', 0],
])('Retry-After: %s asks for a wait of %d ms', (header, waitMs) => {
  expect(providerFault({}, { status: 429, headers: new Headers({ 'retry-after': header }) }).waitMs).toBe(
    waitMs,
  );
});

test('what a provider says about a refused key is not passed on', () => {
  const fault = providerFault({ message: 'Wrong key: ****cdef' }, { status: 401, headers: new Headers() });
  expect(fault.explain('external', []).text).toEqual({
    en: 'The external model refused access. Check the key in LLM_EXTERNAL_API_KEY. (HTTP 401)',
    zh: '外部模型拒绝访问。请检查 LLM_EXTERNAL_API_KEY 中的密钥。（HTTP 401）',
  });
});
