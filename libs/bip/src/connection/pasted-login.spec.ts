import { describe, expect, test } from '@jest/globals';
import { readPastedLogin } from './pasted-login.js';

const ORIGIN = 'https://bip.example.test';
const PAGE = `${ORIGIN}/nova/dashboards/main`;
const HEADER = '_ga=GA1.2; XSRF-TOKEN=eyJ4+/%3D%3D; bip_session=eyJz%3D; wiki_wiki_session=other';
const FOR_CMD = HEADER.replaceAll('%', '^%^');
const KEPT = { 'XSRF-TOKEN': 'eyJ4+/%3D%3D', bip_session: 'eyJz%3D' };

const REQUESTS = {
  'Chrome for bash': `curl '${PAGE}' \\\n  -H 'referer: https://login.example.test/' \\\n  -b '${HEADER}' \\\n  -H 'sec-ch-ua: "Chromium";v="140"'`,
  'Chrome for cmd': `curl ^"${PAGE}^" ^\r\n  -H ^"sec-ch-ua: ^\\^"Chromium^\\^";v=^\\^"140^\\^"^" ^\r\n  -b ^"${FOR_CMD}^"`,
  'an older Chrome for cmd': `curl "${PAGE}" ^\n  -H "cookie: ${FOR_CMD}" ^\n  --compressed`,
  Firefox: `curl '${PAGE}' --compressed -H 'User-Agent: Mozilla/5.0 (X11)' -H 'Cookie: ${HEADER}'`,
  'Firefox for cmd': `curl.exe ^"${PAGE}^" ^\n  -H ^"Cookie: ${FOR_CMD}^"`,
  'an older Firefox for cmd': `curl "${PAGE}" -H "Cookie: ${HEADER.replaceAll('%', '"%"')}"`,
  Safari: `curl '${PAGE}' \\\n-X 'GET' \\\n-H 'Cookie: ${HEADER}'`,
  'dollar quotes': `curl '${PAGE}' -b $'note=it\\'s\\u0021; ${HEADER.replace('+', '\\x2b')}'`,
  'long options': `$ curl -e https://login.example.test --cookie="${HEADER}" --url ${PAGE}`,
  'a cut last line': `curl '${PAGE}' -b'${HEADER}' \\`,
  fetch: `fetch("${PAGE}", {\n  "headers": {\n    "cookie": "${HEADER}"\n  }\n});`,
  PowerShell: [
    '$session = New-Object Microsoft.PowerShell.Commands.WebRequestSession',
    ...Object.entries(KEPT).map(
      ([name, value]) =>
        `$session.Cookies.Add((New-Object System.Net.Cookie("${name}", "${value}", "/", "x")))`,
    ),
    `Invoke-WebRequest -UseBasicParsing -Uri "${PAGE}" \``,
  ].join('\n'),
  'all headers': `GET /nova HTTP/1.1\r\nHost: bip.example.test\r\nCookie: ${HEADER}\r\nAccept: */*`,
  'all headers from Chrome': `:authority\nbip.example.test\ncookie\n${HEADER}\npriority\nu=0`,
};

describe.each(Object.entries(REQUESTS))('%s', (_, text) => {
  test('gives the cookies as they were', () => {
    expect(readPastedLogin(text, ORIGIN)).toEqual(KEPT);
  });

  test('is refused for another portal', () => {
    expect(() => readPastedLogin(text, 'https://other.example.test')).toThrow(
      'went to bip.example.test, but the portal is other.example.test',
    );
  });
});

test.each([
  HEADER,
  `Cookie: ${HEADER}`,
  ` cookie:${HEADER};\n`,
  `"${HEADER}"`,
  HEADER.replaceAll('; ', '\n'),
])('reads the header %j', (text) => expect(readPastedLogin(text, ORIGIN)).toEqual(KEPT));

test("keeps BIP's five cookies, or another site's session", () => {
  const five =
    'bip_session=a; XSRF-TOKEN=b; wiki_wiki_UserID=7; wiki_wiki_UserName=A+B; app_forward_auth=c|1|d=';
  expect(Object.keys(readPastedLogin(`${five}; laravel_session=e`, ORIGIN))).toHaveLength(5);
  expect(readPastedLogin('my-app-session=a; theme=dark', ORIGIN)).toEqual({ 'my-app-session': 'a' });
});

test.each([
  ['SECRET', 'no session cookie'],
  ['XSRF-TOKEN=SECRET; bip_session=', 'no session cookie'],
  [`curl '${PAGE}' -H 'X-XSRF-TOKEN: SECRET'`, 'no session cookie'],
  [`await fetch("${PAGE}", { "credentials": "include" });`, 'no session cookie'],
  [`curl '${PAGE}' -b 'bip_session=SECRET`, 'cut short'],
  ['bip_session=SECRET…SECRET', 'cut short'],
  [`curl '${PAGE}' -b $'bip_session=SECRET\\r\\nAccept: x'`, 'cut short'],
])('refuses %j without quoting it', (text, cause) => {
  expect(() => readPastedLogin(text, ORIGIN)).toThrow(cause);
  expect(() => readPastedLogin(text, ORIGIN)).not.toThrow('SECRET');
});
