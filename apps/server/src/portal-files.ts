import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { PLOTLY_PATH } from '@app/analyst/charts.contract.js';
import { builtPath } from '@app/core';
import { type Request, type Response, Router, static as serveStatic } from 'express';
import { contentPolicy, POLICY_HEADER } from './content-policy.js';

const ROOT = builtPath('apps/portal');
const NOT_A_PAGE = /^\/(api|assets|health|mcp|metrics|oauth|\.well-known)(\/|$)/i;
const FOR_GOOD = { 'Cache-Control': 'public, max-age=31536000, immutable' };

const zipped = new Map<string, Buffer>();

export function portalFiles(): Router {
  const plotly = createRequire(import.meta.url).resolve('plotly.js-dist-min');
  return (
    Router()
      // Open to other sites, where embedded charts load it. Its address has no version, so that they outlast an upgrade.
      .get(PLOTLY_PATH, (request, response) =>
        sendText(request, response, plotly, {
          'Cross-Origin-Resource-Policy': 'cross-origin',
          'Cache-Control': 'no-cache',
        }),
      )
      .get('/theme.js', (_request, response) => response.sendFile('theme.js', { root: ROOT }))
      .get(/^\/assets\/[\w.-]+\.(?:js|css)$/, (request, response, next) =>
        sendText(request, response, ROOT + request.path, FOR_GOOD).catch((error: NodeJS.ErrnoException) =>
          // A tab that was opened before an upgrade asks for files that are gone.
          next(error.code === 'ENOENT' ? undefined : error),
        ),
      )
      .use('/assets', serveStatic(`${ROOT}/assets`, { immutable: true, maxAge: '1y' }))
      // The portal's own router handles every other page address.
      .use((request, response, next) =>
        ['GET', 'HEAD'].includes(request.method) && !NOT_A_PAGE.test(request.path)
          ? sendPage(response)
          : next(),
      )
  );
}

/** Compresses a file once, when it is first asked for. */
async function sendText(
  request: Request,
  response: Response,
  path: string,
  headers: Record<string, string>,
): Promise<void> {
  const takesGzip = request.acceptsEncodings('gzip');
  if (takesGzip && !zipped.has(path)) zipped.set(path, await promisify(gzip)(await readFile(path)));
  const body = takesGzip ? zipped.get(path) : await readFile(path);
  if (takesGzip) response.set('Content-Encoding', 'gzip');
  response.type(extname(path)).vary('Accept-Encoding').set(headers).send(body);
}

/** Each load gets a nonce of its own, for the `<style>` elements that Mantine and Plotly write. */
async function sendPage(response: Response): Promise<void> {
  const nonce = randomBytes(16).toString('base64');
  const page = await readFile(`${ROOT}/index.html`, 'utf8');
  response.set({ [POLICY_HEADER]: contentPolicy(`'nonce-${nonce}'`), 'Cache-Control': 'no-store' });
  response.send(page.replaceAll('STYLE_NONCE', nonce));
}
