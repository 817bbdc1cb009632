import { LOGIN_COOKIE, OAuthController } from '@app/accounts';
import type { Settings } from '@app/config';
import { VERSION } from '@app/core';
import { ErrorFilter, isUpgrade, Shutdown, shuttingDown, ValidationPipe, watchRequests } from '@app/http';
import { Metrics } from '@app/ops';
import { TaskCensus } from '@app/tasks';
import { BadRequestException, NotFoundException } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import cookieParser from 'cookie-parser';
import { json, type NextFunction, type Request, type RequestHandler, type Response } from 'express';
import { AppModule } from './app.module.js';
import { contentPolicy, POLICY_HEADER } from './content-policy.js';
import { JsonLogger } from './logger.js';
import { isMonitoring } from './monitoring-paths.js';
import { portalFiles } from './portal-files.js';

/** Whether a process answers users, runs their tasks, or does both. */
export type Role = 'server' | 'worker' | 'both';

export async function createHttpServer(
  settings: Settings,
  role: Role = 'both',
): Promise<NestExpressApplication> {
  const logger = new JsonLogger(settings);
  const app = await NestFactory.create<NestExpressApplication>(AppModule.with(settings), {
    logger,
    abortOnError: false,
    // JSON only: a form on another site cannot send it.
    bodyParser: false,
    // By the time that it closes, requests have had their time to finish.
    forceCloseConnections: true,
  });
  app.set('trust proxy', settings.trustedProxies);
  observe(app, logger);
  app.useSecurityHeaders({ contentSecurityPolicy: false });
  app.use(withPolicy(contentPolicy()));
  app.use(untilShutdown(app.get(Shutdown)));
  if (role === 'worker') app.use(onlyMonitoring);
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
  app.use(portalFiles());
  return app;
}

function observe(app: NestExpressApplication, logger: JsonLogger): void {
  const metrics = app.get(Metrics);
  metrics.watchProcess();
  app.get(TaskCensus).ended.subscribe((task) => logger.task(task));
  app.use(
    watchRequests((request) => {
      logger.request(request);
      metrics.countRequest(request);
    }),
  );
}

function untilShutdown(shutdown: Shutdown): RequestHandler {
  return (request, response, next) => {
    if (shutdown.signal.aborted) {
      response.set('Connection', 'close');
      return next(isMonitoring(request.path) ? undefined : shuttingDown());
    }
    if (!isUpgrade(request)) shutdown.waitFor(response);
    next();
  };
}

function onlyMonitoring(request: Request, _response: Response, next: NextFunction): void {
  next(isMonitoring(request.path) ? undefined : new NotFoundException());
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
  // Swagger's page has `<style>` elements, and no way to give them a nonce.
  app.use('/api/docs', withPolicy(contentPolicy("'unsafe-inline'")));
  SwaggerModule.setup('api/docs', app, () => SwaggerModule.createDocument(app, document), {
    customSiteTitle: 'Atrium API',
    raw: ['json'],
    swaggerOptions: { validatorUrl: null },
  });
}

function withPolicy(policy: string): RequestHandler {
  return (_request, response, next) => {
    response.set(POLICY_HEADER, policy);
    next();
  };
}
