export type Json = Record<string, unknown>;

export const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export interface Request {
  /** What stood for the `*` in the route's path. */
  id: string;
  query: URLSearchParams;
  body: Json;
}

/** `at` is a method and a path under /api/openapi, in which `$` and brackets are literal. */
export interface Route {
  at: string;
  /** Needs no token. */
  open?: boolean;
  answer: (request: Request) => unknown;
}

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    /** A string is sent as bare text. */
    readonly body: unknown = {
      errorCode: status,
      errorMessage: message,
      errorDetails: null,
      code: null,
      data: null,
    },
  ) {
    super(message);
  }
}

export const bareRefusal = (status: number, text: string): Refusal => new Refusal(status, text, text);
export const notFound = (): Refusal => bareRefusal(404, 'Error 404 Not Found');
export const missing = (name: string): Refusal => new Refusal(400, `输入存在错误:\n- 缺少${name}参数`);

export function refuse(status: number, message: string): never {
  throw new Refusal(status, message);
}

export function required(query: URLSearchParams, name: string): string {
  const value = query.get(name);
  if (!value) throw missing(name);
  return value;
}

export function page<Item>(items: Item[], query: URLSearchParams): { count: number; items: Item[] } {
  const whole = (name: string): number => {
    const text = required(query, name);
    return /^\d+$/.test(text) ? Number(text) : refuse(400, `${name}参数不合法`);
  };
  const [start, count] = [whole('start'), whole('count')];
  if (count > 100) refuse(400, 'count参数不能大于100');
  if (count < 1) refuse(400, 'count参数不合法');
  return { count: items.length, items: items.slice(start, start + count) };
}

/** No `active` gives everything, `true` the live rows, and any other value the rest. */
export function byActive<Item extends { active: boolean }>(items: Item[], query: URLSearchParams): Item[] {
  const wanted = query.get('active');
  return wanted === null ? items : items.filter(({ active }) => active === (wanted === 'true'));
}

/** A comma-separated filter, which lets everything pass when it is empty. */
export function allows(query: URLSearchParams, name: string, value: string): boolean {
  const list = query.get(name);
  return !list || list.split(',').includes(value);
}

/** As `yyyy-MM-dd HH:mm:ss`, at UTC+8. */
export function chinaTime(epochMs: number): string {
  return new Date(epochMs + 8 * 3_600_000).toISOString().slice(0, 19).replace('T', ' ');
}
