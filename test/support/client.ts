/** One user of the REST API, who keeps the login cookie as a browser would. */
export class Client {
  constructor(
    readonly url: string,
    readonly headers: Record<string, string> = {},
  ) {}

  with(headers: Record<string, string>) {
    return new Client(this.url, { ...this.headers, ...headers });
  }

  async call(method: string, path: string, body?: unknown) {
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetch(this.url + path, {
      method,
      // A kept-alive socket would outlive a server that a test restarts.
      headers: {
        connection: 'close',
        ...(isJson && { 'content-type': 'application/json' }),
        ...this.headers,
      },
      body: isJson ? JSON.stringify(body) : body,
    });
    const cookie = response.headers.get('set-cookie');
    if (cookie) this.headers.cookie = cookie.split(';')[0]!;

    const text = await response.text();
    const reply: any = response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : text;
    return { status: response.status, body: reply, headers: response.headers };
  }

  /** The body of a call that has to succeed. */
  async ok(method: string, path: string, body?: unknown) {
    const reply = await this.call(method, path, body);
    if (reply.status !== 200)
      throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  upload(name: string, content: string | Uint8Array, fields: Record<string, string> = {}) {
    return this.ok('POST', '/api/files/upload', uploadForm(name, content, fields));
  }

  ask(message: string, rest: object = {}) {
    return this.ok('POST', '/api/chat', { message, ...rest });
  }

  /** Reads a task's event stream to its end. Each event gets its SSE `id` as a field. */
  async events(taskId: string, query = '') {
    const stream: string = await this.ok('GET', `/api/task/${taskId}/events${query}`);
    return [...stream.matchAll(/^id: (\d+)\ndata: (.*)$/gm)].map(([, id, data]) => ({
      id: Number(id),
      ...JSON.parse(data!),
    }));
  }
}

export function uploadForm(name: string, content: string | Uint8Array, fields: Record<string, string> = {}) {
  const form = new FormData();
  form.set('file', new Blob([content]), name);
  for (const [field, value] of Object.entries(fields)) form.set(field, value);
  return form;
}
