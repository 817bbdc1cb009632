import { expect, test } from '@jest/globals';
import { rotated, wikiUserName } from './cookies.js';

test('a rotation replaces and removes our cookies, and adds no others', () => {
  const before = { bip_session: 'old', 'XSRF-TOKEN': 'old', app_forward_auth: 'old', wiki_wiki_UserID: '7' };
  const after = rotated(before, [
    'bip_session=new%3D; expires=Thu, 01 Jan 1970 00:00:00 GMT; Max-Age=7200; path=/; httponly',
    'XSRF-TOKEN=deleted; Max-Age=0',
    'app_forward_auth=deleted; expires=Thu, 01 Jan 1970 00:00:01 GMT',
    'tracker_session=1',
  ]);
  expect(after).toEqual({ bip_session: 'new%3D', wiki_wiki_UserID: '7' });
});

test("the wiki's user name is decoded", () => {
  expect(wikiUserName({ wiki_wiki_UserName: 'Sample+Student%20K' })).toBe('Sample Student K');
  expect(wikiUserName({})).toBeNull();
});
