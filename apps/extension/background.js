import installation from './installation.js';

const { atrium, portal, cookieNames, sessionCookie } = installation;

const STATE_BY_ERROR = {
  NOT_LOGGED_IN: 'unpaired',
  ACCOUNT_DISABLED: 'disabled',
  BIP_INVALID_LOGIN: 'loggedOut',
  BIP_SESSION_REQUIRED: 'loggedOut',
  BIP_ANOTHER_PERSON: 'anotherPerson',
};
const TIMEOUT_MS = 25_000;

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  if (reason !== 'install') return;
  await show('unpaired');
  await chrome.tabs.create({ url: `${atrium}/college/connect` });
});

// A tab's address is hidden from us unless it is on one of our two hosts.
chrome.tabs.onUpdated.addListener(async (_id, { status }, { url }) => {
  if (status !== 'complete' || !url || new URL(url).origin !== new URL(portal).origin) return;
  // A send that still waits for its turn will read this page's cookies too.
  const { pending } = await navigator.locks.query();
  if (pending.length === 0) await inTurn(send);
});

chrome.runtime.onMessage.addListener((message, _sender, reply) => {
  answer(message).then(reply);
  return true;
});

async function answer({ type, id, token }) {
  if (type === 'atrium-bip:pair') await inTurn(() => chrome.storage.local.set({ pairing: { id, token } }));
  if (type !== 'atrium-bip:ask') await inTurn(send);
  const { pairing } = await chrome.storage.local.get('pairing');
  return { type: 'atrium-bip:state', pairing_id: pairing?.id ?? null };
}

/** One at a time, so that older cookies never arrive after newer ones. */
const inTurn = (work) => navigator.locks.request('atrium', work);

async function send() {
  const { pairing } = await chrome.storage.local.get('pairing');
  const state = pairing ? await handIn(pairing.token).catch(() => 'failed') : 'unpaired';
  if (state === 'unpaired') await chrome.storage.local.remove('pairing');
  await show(state);
}

async function handIn(token) {
  const cookie = await cookieHeader();
  if (!cookie) return 'loggedOut';
  const response = await fetch(`${atrium}/api/bip/extension/session`, {
    method: 'PUT',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ cookie }),
    credentials: 'omit',
    redirect: 'error',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  return response.ok ? 'connected' : (STATE_BY_ERROR[(await response.json()).error.code] ?? 'failed');
}

async function cookieHeader() {
  // Only `get` finds a cookie that was set for the college's whole domain.
  const named = await Promise.all(cookieNames.map((name) => chrome.cookies.get({ url: portal, name })));
  const sessions = (await chrome.cookies.getAll({ url: portal })).filter(({ name }) =>
    new RegExp(sessionCookie).test(name),
  );
  const isBip = sessions.some(({ name }) => cookieNames.includes(name));
  return [...named.filter(Boolean), ...(isBip ? [] : sessions)]
    .map(({ name, value }) => `${name}=${value}`)
    .join('; ');
}

async function show(state) {
  await chrome.storage.local.set({ status: { state, at: Date.now() } });
  await chrome.action.setBadgeText({ text: state === 'connected' ? '' : '!' });
}
