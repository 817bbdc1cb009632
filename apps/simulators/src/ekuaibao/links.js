import { randomUUID } from 'node:crypto';
import { CORPORATION } from './company/people.js';
import { isEditable } from './documents.js';
import { chinaTime, isObject, missing } from './wire.js';
export const LINK_PATH = '/applet/thirdparty.html';
const PAGE_TYPES = 'edit form home new frontPage approve payment mall backlogDetail assistPlatform'.split(
  ' ',
);
const WEEK_S = 604_800;
/** Links that log an employee in, and the page that stands in for Ekuaibao's own screens. */
export class Links {
  constructor(company, documents) {
    this.company = company;
    this.documents = documents;
    this.live = new Map();
  }
  /** A failure here comes inside a 200. */
  make(request, origin) {
    const { uid, userId, pageType, expireDate } = request;
    if (typeof pageType !== 'string') throw missing('pageType');
    if (!(Number(expireDate) > 0)) throw missing('expireDate');
    if (Number(expireDate) > WEEK_S) return { code: 'false', message: 'expireDate最多只能指定7天内的秒数！' };
    if (!PAGE_TYPES.includes(pageType)) return { code: 'false', message: 'pageType参数不合法' };
    const staff = this.company.staff.find((each) => (uid ? each.id === uid : each.userId === userId));
    if (!staff?.active) return { code: 'false', message: '员工不存在' };
    const accessToken = randomUUID();
    this.live.set(accessToken, {
      request,
      staffId: staff.id,
      expiresAt: Date.now() + Number(expireDate) * 1000,
    });
    const query = new URLSearchParams({ accessToken, ekbCorpId: CORPORATION, pageType });
    return { code: 'true', message: `${origin}${LINK_PATH}?${query.toString()}` };
  }
  open(accessToken) {
    const link = this.live.get(accessToken);
    if (!link || link.expiresAt < Date.now()) {
      return { status: 200, html: html(['临时访问地址已过期，请重新获取访问临时授权']) };
    }
    if (link.request.authType === 'CODE') this.live.delete(accessToken);
    const lines = this.linesOf(link);
    return lines ? { status: 200, html: html(lines) } : { status: 404, html: html(['404']) };
  }
  /** Bad parameters show only now, as a 404. */
  linesOf({ request: { pageType, flowId, pathname, specificationOriginalId }, staffId }) {
    if (pageType === 'new') {
      if (pathname !== '/web/billentry.html' && pathname !== LINK_PATH) return undefined;
      const template = this.company.templates.find(({ id }) => id === specificationOriginalId);
      return template && [`新建单据：${template.name}`, ...template.fields.map(({ label }) => `${label}：`)];
    }
    const live = this.documents.all.filter(({ active }) => active);
    if (pageType !== 'edit' && pageType !== 'form') {
      return ['我的单据', ...live.filter(({ ownerId }) => ownerId === staffId).map(heading)];
    }
    const document = live.find(({ id }) => id === flowId);
    if (!document || (pageType === 'edit' && !(document.ownerId === staffId && isEditable(document)))) return;
    return [
      heading(document),
      ...document.template.fields
        .filter(({ name }) => name in document.form)
        .map((field) => `${field.label}：${this.text(document.form[field.name], field)}`),
    ];
  }
  text(value, field) {
    if (Array.isArray(value)) return value.map((each) => this.text(each, field)).join('；');
    if (typeof value === 'boolean') return value ? '是' : '否';
    if (typeof value === 'number') return chinaTime(value).slice(0, 10);
    if (isObject(value)) {
      if ('standard' in value) return `¥${String(value.standard)}`;
      if ('start' in value) return `${this.text(value.start)} – ${this.text(value.end)}`;
      const shown = value.label ?? value.fileName ?? value.dataLinkForm;
      const parts = value.feeTypeId
        ? [value.feeTypeId, value.feeTypeForm]
        : shown
          ? [shown]
          : Object.values(value);
      return parts.map((part) => this.text(part)).join(' ');
    }
    const text = String(value);
    if (field && field.type !== 'select') return text;
    const cities = [...text.matchAll(/"label": ?"([^"]+)"/g)].map(([, label]) => label);
    const { staff, departments, archiveItems, businessObjects, payees, feeTypes } = this.company;
    const named = [staff, departments, archiveItems, businessObjects, payees, feeTypes].flat();
    return cities.join('、') || (named.find(({ id }) => id === text)?.name ?? text);
  }
}
const heading = ({ template, code, state }) => `${template.name} ${code} (${state})`;
function html([title = '', ...lines]) {
  const escaped = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return `<!doctype html>
<html lang="zh">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>模拟的易快报 · Simulated Ekuaibao</title>
<body style="font: 16px/1.6 system-ui, sans-serif; max-width: 40rem; margin: 2rem auto; padding: 0 1rem">
<p style="background: #fff3bf; padding: 0.75rem 1rem">这是模拟的易快报，数据均为虚构。<br>
<span lang="en">This Ekuaibao is simulated, and its data is made up.</span></p>
<h1>${escaped(title)}</h1>
${lines.map((line) => `<p>${escaped(line)}</p>`).join('\n')}`;
}
