import { Api } from './api.js';
import type { UriKey } from './college/college.js';
import { STUDENTS } from './college/people.js';
import { LOGIN_PATH, Refusal } from './failures.js';
import { escapeHtml, html, redirect, type Reply } from './http.js';
import { RESOURCES, singularLabel, titleOf, URI_KEYS } from './resources/resources.js';
import { cookieHeader, type Session } from './sessions.js';
import type { Site } from './site.js';
import { wireRow } from './wire-fields.js';

export const HOME_PATH = '/nova/dashboards/main';
export const LOGOUT_PATH = '/nova/logout';

const VERSIONS = { 3: '3.32.0', 4: '4.35.5', 5: '5.7.6' };
const ALLOWED = URI_KEYS.filter((key) => !RESOURCES[key].forbidden);
const ROWS_SHOWN = 100;

export function loginPage(site: Site, query: URLSearchParams): Reply {
  const email = String(site.find('students', STUDENTS.demo)?.email);
  return html(
    'Log in',
    `<h1>Log in</h1><p>Any student's address will do, with no password.</p>
<form method="post" action="${LOGIN_PATH}">
<input type="hidden" name="next" value="${escapeHtml(query.get('next') ?? '')}">
<label>Email <input name="email" size="40" value="${email}"></label> <button>Log in</button></form>`,
  );
}

/** The pages under `/nova`, as one student sees them. */
export class Pages {
  private readonly api: Api;

  constructor(
    private readonly site: Site,
    private readonly session: Session,
    query: URLSearchParams,
  ) {
    this.api = new Api(site, session.student.id, query);
  }

  answer([section, name, id]: string[]): Reply {
    if (section === undefined) return this.site.profile === 3 ? this.dashboard() : redirect(HOME_PATH);
    if (section === 'dashboards' && name === 'main') return this.dashboard();
    if (section !== 'resources') throw new Refusal('not-found');
    const key = this.api.open(name);
    return id === undefined ? this.index(key) : this.detail(key, id);
  }

  private dashboard(): Reply {
    const links = ALLOWED.map(
      (key) => `<li><a href="/nova/resources/${key}">${RESOURCES[key].label}</a></li>`,
    );
    return this.page(
      'Dashboard',
      `<p>To connect Atrium as this student, paste this Cookie header there:</p>
<p><code>${cookieHeader(this.session)}</code></p><ul>${links.join('')}</ul>`,
    );
  }

  private index(key: UriKey): Reply {
    const rows = this.api.matches(key);
    const links = rows.slice(0, ROWS_SHOWN).map((row) => {
      const title = escapeHtml(titleOf(key, row, this.site.data));
      return `<li><a href="/nova/resources/${key}/${row.id}">${title}</a></li>`;
    });
    return this.page(
      RESOURCES[key].label,
      `<p>${links.length} of ${rows.length}</p><ul>${links.join('')}</ul>`,
    );
  }

  private detail(key: UriKey, id: string): Reply {
    const { title, fields } = wireRow(this.site, key, this.api.row(key, id), 'detail');
    const lines = fields.map(({ name, value, displayedAs, asHtml, component }) => {
      const text = displayedAs ?? [value].flat().join(', ');
      const isMarkup = asHtml === true || component === 'trix-field';
      return `<tr><th>${name}</th><td>${escapeHtml(isMarkup ? text.replace(/<.*?>/g, ' ').replaceAll('&amp;', '&') : text)}</td></tr>`;
    });
    return this.page(title, `<table>${lines.join('')}</table>`);
  }

  private page(title: string, content: string): Reply {
    const { student, userId } = this.session;
    const config = this.config();
    const script = JSON.stringify(config).replaceAll('/', '\\/');
    const body = `<form method="post" action="${LOGOUT_PATH}"><p><a href="${HOME_PATH}">Dashboard</a> ·
${escapeHtml(student.name)} <button>Log out</button></p></form><h1>${escapeHtml(title)}</h1>${content}`;
    if (this.site.profile === 3) {
      return html(title, `<div id="nova">${body}</div>\n<script>\n  window.config = ${script};\n</script>`);
    }

    const { name, email } = student;
    const currentUser = {
      id: userId,
      name,
      email,
      avatar: null,
      canImpersonate: false,
      impersonating: false,
    };
    const data = JSON.stringify({ component: 'Nova.Dashboard', props: { novaConfig: config, currentUser } });
    const end = this.site.profile === 4 ? ';' : '';
    return html(
      title,
      `<div id="app" data-page="${escapeHtml(data)}">${body}</div>\n<script>\n  const config = ${script}${end}\n</script>`,
    );
  }

  private config(): object {
    const { site } = this;
    const items = ALLOWED.map((key) => ({
      component: 'menu-item',
      name: RESOURCES[key].label,
      path: `/nova/resources/${key}`,
    }));
    const group = { component: 'menu-group', name: 'College', items };
    return {
      version: VERSIONS[site.profile],
      base: '/nova',
      userId: this.session.userId,
      timezone: site.timeZone,
      userTimezone: null,
      globalSearchEnabled: true,
      resources: URI_KEYS.map((key) => ({
        uriKey: key,
        label: RESOURCES[key].label,
        singularLabel: singularLabel(key),
        searchable: true,
        perPageOptions: site.pageSizesOf(key),
        authorizedToCreate: false,
      })),
      ...(site.profile > 3 && {
        mainMenu: [{ component: 'menu-section', name: 'Resources', path: null, items: [group] }],
      }),
    };
  }
}
