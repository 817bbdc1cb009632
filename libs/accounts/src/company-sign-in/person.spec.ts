import { expect, test } from '@jest/globals';
import { readPerson } from './person.js';

const read = (claims: object, userInfo?: object) => readPerson({ iss: 'i', sub: 's', ...claims }, userInfo);
const email = 'a@example.com';

test.each([
  [{ email: 'A@Example.com', email_verified: true }, {}, email],
  [{}, { email, email_verified: true }, email],
  [{ email }, {}, undefined],
  [{ email, email_verified: 'false' }, {}, undefined],
  [{ email }, { email_verified: true }, undefined],
  [{ email: 'b@example.com' }, { email, email_verified: true }, email],
  // As a link, these would be read as a staff code and as k@example.com.
  [{ email: 'E1001', email_verified: true }, {}, undefined],
  [{ email: '\u212A@example.com', email_verified: true }, {}, undefined],
])('the verified e-mail of %j and %j is %s', (claims, userInfo, expected) => {
  expect(read(claims, userInfo).verifiedEmail).toBe(expected);
});

test.each([
  [{ preferred_username: '张 三', email }, '张三'],
  [{ preferred_username: 7, email }, 'a'],
  [{ preferred_username: 'x'.repeat(99) }, 'x'.repeat(56)],
  [{ preferred_username: '<>' }, 'user'],
  [{}, 'user'],
])('the username of %j is %s', (claims, expected) => {
  expect(read(claims).username).toBe(expected);
});
