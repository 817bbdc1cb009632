import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, relative, resolve } from 'node:path';
import { installedPath } from '@app/core';
import { BASE_PATH, Container } from './container.js';
import { isInContext, readStages, type Stage } from './dockerfile.js';
import { Program } from './program.js';

const IMAGES = installedPath('.cache/install/images');
const DEBIAN = installedPath('.cache/install/debian');

/** What a build needs to reach this machine's package registries. */
const REGISTRY_ACCESS = ['/etc/hosts', '/etc/resolv.conf', '/etc/pip.conf']
  .concat(['.npmrc', '.condarc', '.config/pip'].map((name) => join(homedir(), name)))
  .flatMap((path) => ['--ro-bind-try', path, path])
  .concat(['--bind-try', join(homedir(), '.npm'), join(homedir(), '.npm')])
  .concat(['--ro-bind', '/etc/ssl/certs/ca-certificates.crt', '/tmp/host-ca.pem']);
const REGISTRY_TRUST = Object.fromEntries(
  ['NODE_EXTRA_CA_CERTS', 'PIP_CERT', 'REQUESTS_CA_BUNDLE', 'CURL_CA_BUNDLE', 'SSL_CERT_FILE'].map((name) => [
    name,
    '/tmp/host-ca.pem',
  ]),
);

type Variables = Record<string, string | undefined>;

export interface Image {
  root: string;
  workdir: string;
  env: Record<string, string>;
  user: string;
  entrypoint: string[];
  command: string[];
  healthCheck?: string[];
  /** bubblewrap's arguments for files that are not in `root`. */
  mounts?: string[];
}

interface BuildOptions {
  args?: Record<string, string>;
  /** Where the stages go, when they are not for the services. */
  folder?: string;
  /** bubblewrap's arguments for what the base image has and this machine keeps elsewhere. */
  baseFiles?: string[];
}

export function baseImage(root: string): Image {
  mkdirSync(root, { recursive: true });
  return { root, workdir: '/', env: { PATH: BASE_PATH }, user: '0:0', entrypoint: [], command: [] };
}

export function builtImage(stage: string): Image {
  return JSON.parse(readFileSync(join(IMAGES, stage, 'image.json'), 'utf8'));
}

/** Carries out a Dockerfile's steps, each stage in a folder of its own and at once where it can. */
export class ImageBuilder {
  private readonly stages: Stage[];
  private readonly builds = new Map<string, Promise<Image>>();

  constructor(
    dockerfile: string,
    private readonly options: BuildOptions = {},
  ) {
    this.stages = readStages(dockerfile);
  }

  build(name: string) {
    if (!this.builds.has(name))
      this.builds.set(name, this.run(this.stages.find((one) => one.name === name)!));
    return this.builds.get(name)!;
  }

  private async run({ name, from, steps }: Stage) {
    const folder = join(this.options.folder ?? IMAGES, name);
    rmSync(folder, { recursive: true, force: true });
    const image = baseImage(join(folder, 'root'));
    if (this.stages.some((stage) => stage.name === from)) {
      const { root, ...inherited } = structuredClone(await this.build(from));
      Object.assign(image, inherited);
      await copyKeepingAll(root, image.root);
    } else {
      await copyKeepingAll(DEBIAN, image.root);
    }
    // A stage sees only the arguments that it declares.
    const args: Variables = {};
    for (const { keyword, text } of steps) {
      if (keyword === 'ARG') args[text] = this.options.args?.[text];
      else await this.apply(image, keyword, text, args);
    }
    writeFileSync(join(folder, 'image.json'), JSON.stringify(image));
    return image;
  }

  private async apply(image: Image, keyword: string, text: string, args: Variables) {
    const list = () => JSON.parse(text.slice(text.indexOf('[')));
    if (keyword === 'RUN') await this.shell(image, text, args);
    else if (keyword === 'COPY') await this.copy(image, text.split(/\s+/));
    else if (keyword === 'ENV') Object.assign(image.env, variablesIn(text, args));
    else if (keyword === 'WORKDIR') image.workdir = text;
    else if (keyword === 'USER') image.user = text;
    else if (keyword === 'ENTRYPOINT') image.entrypoint = list();
    else if (keyword === 'CMD') image.command = list();
    else if (keyword === 'HEALTHCHECK') image.healthCheck = list();
    else if (!['EXPOSE', 'VOLUME'].includes(keyword)) throw new Error(`${keyword} is not handled`);
  }

  private shell(image: Image, script: string, args: Variables) {
    const env = { ...withoutNpmScript(process.env), ...REGISTRY_TRUST, ...args, ...image.env };
    const options = [...REGISTRY_ACCESS, ...(this.options.baseFiles ?? [])];
    return new Container(['sh', '-c', script], { ...image, env, options }).result();
  }

  private async copy(image: Image, words: string[]) {
    const stage = /^--from=(.+)/.exec(words[0]!)?.[1];
    const sources = words.slice(stage ? 1 : 0, -1);
    const target = join(image.root, resolve(image.workdir, words.at(-1)!));
    for (const source of sources) {
      if (stage) {
        await copyKeepingAll(join((await this.build(stage)).root, source), target);
        continue;
      }
      const path = installedPath(source);
      if (!existsSync(path) || !isInContext(source))
        throw new Error(`${source} is not in the build's context`);
      const intoFolder = words.at(-1)!.endsWith('/') && statSync(path).isFile();
      cpSync(path, intoFolder ? join(target, basename(path)) : target, {
        recursive: true,
        filter: (file) => isInContext(relative(installedPath('.'), file)),
      });
    }
  }
}

/** Copies a folder's content, with its owners and modes. */
export function copyKeepingAll(from: string, to: string) {
  mkdirSync(to, { recursive: true });
  return new Program(['cp', '-aT', from, to]).result();
}

/** Without what `npm run` adds, which would lead another npm back to the checkout. */
export function withoutNpmScript(env: NodeJS.ProcessEnv) {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !/^(npm_|INIT_CWD$|NODE_ENV$)/.test(name)),
  );
}

function variablesIn(text: string, args: Variables) {
  const pairs = text.split(/\s+/).map((pair) => pair.split('='));
  return Object.fromEntries(
    pairs.map(([name, value = '']) => [name, value.replace(/\$(\w+)/, (_, arg) => args[arg] ?? '')]),
  );
}
