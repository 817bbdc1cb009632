export const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
export class Refusal extends Error {
  constructor(
    status,
    message,
    /** A string is sent as bare text. */
    body = {
      errorCode: status,
      errorMessage: message,
      errorDetails: null,
      code: null,
      data: null,
    },
  ) {
    super(message);
    this.status = status;
    this.body = body;
  }
}
export const bareRefusal = (status, text) => new Refusal(status, text, text);
export const notFound = () => bareRefusal(404, 'Error 404 Not Found');
export const missing = (name) => new Refusal(400, `输入存在错误:\n- 缺少${name}参数`);
export function refuse(status, message) {
  throw new Refusal(status, message);
}
export function required(query, name) {
  const value = query.get(name);
  if (!value) throw missing(name);
  return value;
}
export function page(items, query) {
  const whole = (name) => {
    const text = required(query, name);
    return /^\d+$/.test(text) ? Number(text) : refuse(400, `${name}参数不合法`);
  };
  const [start, count] = [whole('start'), whole('count')];
  if (count > 100) refuse(400, 'count参数不能大于100');
  if (count < 1) refuse(400, 'count参数不合法');
  return { count: items.length, items: items.slice(start, start + count) };
}
/** No `active` gives everything, `true` the live rows, and any other value the rest. */
export function byActive(items, query) {
  const wanted = query.get('active');
  return wanted === null ? items : items.filter(({ active }) => active === (wanted === 'true'));
}
/** A comma-separated filter, which lets everything pass when it is empty. */
export function allows(query, name, value) {
  const list = query.get(name);
  return !list || list.split(',').includes(value);
}
/** As `yyyy-MM-dd HH:mm:ss`, at UTC+8. */
export function chinaTime(epochMs) {
  return new Date(epochMs + 8 * 3_600_000).toISOString().slice(0, 19).replace('T', ' ');
}
