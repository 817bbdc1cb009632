import type { en as account } from './account.js';
import type { en as admin } from './admin.js';
import type { en as charts } from './charts.js';
import type { en as chat } from './chat.js';
import type { en as college } from './college.js';
import type { en as connect } from './connect.js';
import type { en as expenses } from './expenses.js';
import type { en as files } from './files.js';
import type { en as forms } from './forms.js';
import type { en as memory } from './memory.js';
import type { en as reading } from './reading.js';
import type { en as results } from './results.js';
import type { en as saved } from './saved.js';
import type { en as servers } from './servers.js';
import type { en as settings } from './settings.js';
import type { en as sheet } from './sheet.js';
import type { en as shell } from './shell.js';
import type { en as tools } from './tools.js';

/** Every key, for the type checker. The texts themselves are loaded by language, from ../bundles. */
export type Texts = typeof account &
  typeof admin &
  typeof charts &
  typeof chat &
  typeof college &
  typeof connect &
  typeof expenses &
  typeof files &
  typeof forms &
  typeof memory &
  typeof reading &
  typeof results &
  typeof saved &
  typeof servers &
  typeof settings &
  typeof sheet &
  typeof shell &
  typeof tools;
