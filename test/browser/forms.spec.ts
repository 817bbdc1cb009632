import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { listServers, OutsideServer } from '../support/outside-server.js';
import { BOOKING_FORM, textResult } from '../support/outside-tools.js';
import { useBrowser } from './visitor.js';

const CITIES = Array.from({ length: 12 }, (_, at) => `City ${at + 1}`);

const visit = useBrowser();
let atrium: Atrium;
let rooms: OutsideServer;

beforeAll(async () => {
  atrium = await Atrium.start();
  rooms = await OutsideServer.start('2026', {
    ask: { run: async (form, { ask }) => textResult(JSON.stringify((await ask({ form })).form)) },
  });
  listServers(atrium, { rooms: rooms.entry });
});
afterAll(() => Promise.all([atrium.stop(), rooms.stop()]));

/** A logged-in user at the page of a task whose server has asked this form. */
async function askedFor(form: object) {
  const user = await visit(atrium, { timezoneId: 'Asia/Shanghai' });
  const { task_id } = await user.api.ok('POST', '/api/servers/rooms/tools/ask', {
    arguments: form,
  });
  await user.page.goto(`/tasks/${task_id}`);
  await user.logIn();
  await user.sees('rooms is asking');
  async function received() {
    await user.page.waitForURL(`/servers?task=${task_id}`);
    return JSON.parse((await user.api.events(task_id)).at(-1).text);
  }
  return { user, page: user.page, received };
}

const formOf = (properties: object, required: string[] = []) => ({
  message: 'Tell us more.',
  requestedSchema: { type: 'object', properties, required },
});

test('the Enter that picks a word in an input method submits nothing', async () => {
  const { page, received } = await askedFor(
    formOf({ name: { type: 'string', title: 'Name' }, seats: { type: 'integer', title: 'Seats' } }),
  );
  const keyboard = await page.context().newCDPSession(page);
  for (const [label, text] of [
    ['Name', '张三'],
    ['Seats', '12'],
  ] as const) {
    await page.getByLabel(label).focus();
    await keyboard.send('Input.imeSetComposition', { text, selectionStart: 2, selectionEnd: 2 });
    await keyboard.send('Input.insertText', { text });
    // As in Safari: the composition has ended, and only the key's code tells.
    await keyboard.send('Input.dispatchKeyEvent', {
      type: 'keyDown',
      key: 'Enter',
      text: label === 'Seats' ? '\r' : '',
      windowsVirtualKeyCode: 229,
    });
  }
  await page.keyboard.type('3');
  await page.keyboard.press('Enter');
  expect(await received()).toEqual({ action: 'accept', content: { name: '张三', seats: 123 } });
});

test('every kind of field is answered, and a wrong value is named beside its field', async () => {
  const { user, page, received } = await askedFor(BOOKING_FORM);
  const [email, people] = [page.getByLabel('Email'), page.getByLabel('People')];
  await people.fill('21');
  for (const name of ['Screen', 'Whiteboard', 'Conference phone']) await page.getByLabel(name).check();
  await user.click('Continue');

  await page
    .getByRole('textbox', { name: 'Email', description: 'An answer is required' })
    .and(page.locator(':focus'))
    .waitFor();
  await page.getByRole('textbox', { name: 'People', description: 'Must be at most 20' }).waitFor();
  await page.getByRole('radiogroup', { name: 'Layout', description: 'An answer is required' }).waitFor();
  await page.getByRole('group', { name: 'Equipment', description: 'Choose at most 2' }).waitFor();

  await email.fill('ada@example.com');
  await people.fill('12');
  await page.getByLabel('Screen').uncheck();
  for (const name of ['U-shape', 'Afternoon', 'tea']) await page.getByLabel(name).check();
  await user.click('Continue');

  expect(await received()).toEqual({
    action: 'accept',
    content: {
      email: 'ada@example.com',
      people: 12,
      catering: false,
      floor: 'ground',
      layout: 'u',
      slot: 'pm',
      drinks: ['tea'],
      equipment: ['board', 'phone'],
    },
  });
});

test('dates, long lists, an emptied default and a plain "no" arrive as they were meant', async () => {
  const { page, received } = await askedFor(
    formOf(
      {
        day: { type: 'string', format: 'date' },
        start: { type: 'string', format: 'date-time' },
        until: { type: 'string', format: 'date-time', default: '2026-03-31T10:00:00Z' },
        note: { type: 'string', default: 'Window seat' },
        constructor: { type: 'number' },
        smoker: { type: 'boolean' },
        home: { type: 'string', enum: CITIES },
        stops: { type: 'array', items: { type: 'string', enum: CITIES } },
        skipped: { type: 'string' },
        pets: { type: 'array', items: { type: 'string', enum: ['cat'] } },
      },
      ['pets'],
    ),
  );
  expect(await page.getByLabel('until').inputValue()).toBe('2026-03-31T18:00');
  await page.getByLabel('day').fill('2026-03-31');
  await page.getByLabel('start').fill('2026-03-31T09:30');
  await page.getByLabel('note').clear();
  await page.getByLabel('constructor').fill('0');
  await page.getByLabel('No', { exact: true }).check();
  await page.getByRole('combobox', { name: 'home' }).fill('11');
  await page.getByRole('option', { name: 'City 11' }).click();
  await page.getByRole('combobox', { name: 'stops' }).fill('12');
  await page.getByRole('listbox', { name: 'stops' }).getByRole('option', { name: 'City 12' }).click();
  await page.getByLabel('day').press('Enter');

  expect((await received()).content).toEqual({
    day: '2026-03-31',
    start: '2026-03-31T09:30:00+08:00',
    until: '2026-03-31T10:00:00Z',
    note: '',
    constructor: 0,
    smoker: false,
    home: 'City 11',
    stops: ['City 12'],
    pets: [],
  });
});

test('a link is shown in full and is not opened, and the form can be declined', async () => {
  const url = `https://rooms.example/sign-in?state=${'long'.repeat(60)}`;
  const { user, page, received } = await askedFor({
    mode: 'url',
    message: '<b>Sign in</b> first.',
    url,
    elicitationId: '1',
  });
  await user.sees('<b>Sign in</b> first.');
  expect(await page.getByRole('link', { name: url }).getAttribute('href')).toBe(url);

  await user.click('Decline');
  expect(await received()).toEqual({ action: 'decline' });
  expect(page.context().pages()).toHaveLength(1);
});

test('the sidebar counts and lists a form until it is answered, here or elsewhere', async () => {
  const user = await visit(atrium);
  const { page, api } = user;
  const { id } = await api.upload('fees.csv', 'City,Fee (USD),Fee (EUR)\nAlder,10,7\nBirch,20,16\n');
  const { task_id, form } = await api.ask('total fee', { file_ids: [id] });
  await user.logIn();
  await page.getByRole('link', { name: 'Waiting for you 1' }).click();
  await page.getByRole('link', { name: form.message }).click();
  await page.getByRole('form', { name: form.message }).waitFor();

  const values = { column: 'Fee (EUR)' };
  await api.ok('POST', `/api/task/${task_id}/input`, { form_id: form.id, action: 'accept', values });
  await user.sees('This task is done.');
  await page.getByRole('link', { name: 'Open its conversation' }).click();
  expect(await user.answers.innerText()).toContain('23');

  await page.getByRole('link', { name: 'Waiting for you', exact: true }).click();
  await user.sees('Nothing is waiting for your answer.');
});
