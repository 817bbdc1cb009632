import { buffer } from 'node:stream/consumers';
import { isObject } from './wire.js';
/** The path is matched before it is decoded, so `$` and brackets have to be sent raw. */
export function idIn({ at }, method, path) {
  const pattern = at
    .replace(' ', ' /api/openapi')
    .replace(/[.$[\]]/g, '\\$&')
    .replace('*', '([^/]+)');
  const match = new RegExp(`^${pattern}$`).exec(`${method} ${path}`);
  return match ? decodeURIComponent(match[1] ?? '') : undefined;
}
/** A body that cannot be read is an empty one. An uploaded file becomes a Buffer. */
export async function readBody(request) {
  const type = request.headers['content-type'] ?? '';
  const content = new Response(await buffer(request), { headers: { 'content-type': type } });
  try {
    if (type.startsWith('application/json')) {
      const body = await content.json();
      return isObject(body) ? body : {};
    }
    if (!type.startsWith('multipart/form-data')) return {};
    const parts = {};
    for (const [name, part] of await content.formData()) {
      parts[name] = typeof part === 'string' ? part : Buffer.from(await part.arrayBuffer());
    }
    return parts;
  } catch {
    return {};
  }
}
export function send(response, { status, body }, textType = 'text/plain') {
  const isText = typeof body === 'string';
  response
    .writeHead(status, {
      'content-type': `${isText ? textType : 'application/json'}; charset=utf-8`,
      'cache-control': 'no-store',
      // A kept-alive socket that times out would be a fault which nobody asked for.
      connection: 'close',
    })
    .end(isText ? body : JSON.stringify(body));
}
