import * as account from './account.js';
import * as charts from './charts.js';
import * as chat from './chat.js';
import * as college from './college.js';
import * as connect from './connect.js';
import * as expenses from './expenses.js';
import * as files from './files.js';
import * as forms from './forms.js';
import * as memory from './memory.js';
import * as python from './python.js';
import * as reading from './reading.js';
import * as results from './results.js';
import * as saved from './saved.js';
import * as servers from './servers.js';
import * as sheet from './sheet.js';
import * as settings from './settings.js';
import * as shell from './shell.js';
import * as tools from './tools.js';

export const en = {
  ...account.en,
  ...charts.en,
  ...chat.en,
  ...college.en,
  ...connect.en,
  ...expenses.en,
  ...files.en,
  ...forms.en,
  ...memory.en,
  ...python.en,
  ...reading.en,
  ...results.en,
  ...saved.en,
  ...servers.en,
  ...sheet.en,
  ...settings.en,
  ...shell.en,
  ...tools.en,
};

export const zh = {
  ...account.zh,
  ...charts.zh,
  ...chat.zh,
  ...college.zh,
  ...connect.zh,
  ...expenses.zh,
  ...files.zh,
  ...forms.zh,
  ...memory.zh,
  ...python.zh,
  ...reading.zh,
  ...results.zh,
  ...saved.zh,
  ...servers.zh,
  ...sheet.zh,
  ...settings.zh,
  ...shell.zh,
  ...tools.zh,
};
