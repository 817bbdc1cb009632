import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { LOGIN_COOKIE, OAuthController } from '@app/accounts';
import { PLOTLY_PATH } from '@app/analyst/charts.contract.js';
import type { Settings } from '@app/config';
import { builtPath, VERSION } from '@app/core';
import { ErrorFilter, ValidationPipe } from '@app/http';
import { BadRequestException } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import cookieParser from 'cookie-parser';
import { json, type NextFunction, type Request, type Response } from 'express';
import { AppModule } from './app.module.js';
import { createLogger } from './logger.js';

export async function createHttpServer(settings: Settings): Promise<NestExpressApplication> {
  const app = await NestFactory.create<NestExpressApplication>(AppModule.with(settings), {
    logger: createLogger(settings),
    abortOnError: false,
    // JSON only: a form on another site cannot send it.
    bodyParser: false,
    // An open event stream would hold up a shutdown. Its client reconnects.
    forceCloseConnections: true,
  });
  app.useSecurityHeaders({
    contentSecurityPolicy: {
      // An intranet often has plain HTTP, and nothing is loaded from outside.
      directives: {
        upgradeInsecureRequests: null,
        styleSrc: ["'self'", "'unsafe-inline'"],
        fontSrc: ["'self'"],
        // Plotly saves a chart as a picture by way of a blob.
        imgSrc: ["'self'", 'data:', 'blob:'],
      },
    },
  });
  app.use('/api', (request: Request, response: Response, next: NextFunction) => {
    response.set('Cache-Control', 'no-store');
    const hasOtherBody = Number(request.get('content-length')) > 0 && !request.is(['json', 'multipart']);
    next(hasOtherBody ? new BadRequestException('the content type must be application/json') : undefined);
  });
  app.use(app.get(OAuthController).routes);
  app.use(cookieParser());
  const parseJson = json({ limit: '1mb' });
  // An MCP message can hold a whole file, so it is read only once its sender is known.
  app.use((request: Request, response: Response, next: NextFunction) =>
    /^\/mcp\/?$/i.test(request.path) ? next() : parseJson(request, response, next),
  );
  app.useGlobalPipes(new ValidationPipe());
  app.useGlobalFilters(new ErrorFilter());
  serveApiDocs(app);
  servePlotly(app);
  servePortal(app);
  return app;
}

function serveApiDocs(app: NestExpressApplication): void {
  const document = new DocumentBuilder()
    .setTitle('Atrium')
    .setVersion(VERSION)
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'personal token' })
    .addCookieAuth(LOGIN_COOKIE)
    .addSecurityRequirements('bearer')
    .addSecurityRequirements('cookie')
    .build();
  SwaggerModule.setup('api/docs', app, () => SwaggerModule.createDocument(app, document), {
    customSiteTitle: 'Atrium API',
    raw: ['json'],
    swaggerOptions: { validatorUrl: null },
  });
}

/** Open to other sites, where embedded charts load it. Its address has no version, so that they outlast an upgrade. */
function servePlotly(app: NestExpressApplication): void {
  const path = createRequire(import.meta.url).resolve('plotly.js-dist-min');
  let zipped: Promise<Buffer> | undefined;
  app.use(PLOTLY_PATH, async (request: Request, response: Response) => {
    response.type('js').vary('Accept-Encoding');
    response.set({ 'Cross-Origin-Resource-Policy': 'cross-origin', 'Cache-Control': 'no-cache' });
    if (!request.acceptsEncodings('gzip')) return response.send(await readFile(path));
    zipped ??= readFile(path).then((source) => promisify(gzip)(source));
    return response.set('Content-Encoding', 'gzip').send(await zipped);
  });
}

function servePortal(app: NestExpressApplication): void {
  const root = builtPath('apps/portal');
  app.useStaticAssets(`${root}/assets`, { prefix: '/assets', immutable: true, maxAge: '1y' });
  app.useStaticAssets(root);
  // The portal's own router handles every other page address.
  app.use((request: Request, response: Response, next: NextFunction) => {
    const isPage =
      request.method === 'GET' && !/^\/(api|assets|health|mcp|oauth|\.well-known)(\/|$)/i.test(request.path);
    if (isPage) response.sendFile('index.html', { root });
    else next();
  });
}
