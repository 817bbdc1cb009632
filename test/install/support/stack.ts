import type { Socket } from 'node:dgram';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { type Addition, composeProject } from './compose.js';
import { Container } from './container.js';
import { builtImage, copyKeepingAll, type Image } from './image.js';
import { NAME_SERVER, serveNames } from './names.js';
import { stockImage } from './stock-images.js';

export interface Instance {
  service: string;
  address: string;
  container: Container;
  /** Like `docker compose exec`. */
  exec: (command: string[]) => Container;
  isHealthy: () => Promise<boolean>;
}

/** `docker compose up` without Docker: each service with the command, user, settings and mounts of its config. */
export class Stack {
  private readonly instances: Instance[] = [];
  private names!: Socket;

  private constructor(
    readonly folder: string,
    readonly services: Record<string, any>,
  ) {}

  static async create(additions: Addition[], settings: Record<string, string> = {}) {
    if (Object.keys(networkInterfaces()).join() !== 'lo')
      throw new Error('The services need a network of their own. Use `npm run test:install`.');
    const { folder, services } = await composeProject(additions, settings);
    const stack = new Stack(folder, services);
    writeFileSync(join(folder, 'resolv.conf'), `nameserver ${NAME_SERVER}\n`);
    stack.names = await serveNames((name) => stack.running(name).map(({ address }) => address));
    return stack;
  }

  running(service: string) {
    return this.instances.filter((one) => one.service === service && one.container.running);
  }

  /** Starts these together, each as often as its config says, and waits for their health checks. */
  async up(...services: string[]) {
    const started: Instance[] = [];
    for (const name of services)
      for (let count = this.running(name).length; count < (this.services[name].scale ?? 1); count++)
        started.push(await this.start(name));
    for (const { container, isHealthy } of started) await container.reaches(isHealthy);
    return started;
  }

  async start(name: string) {
    const service = this.services[name];
    const image = imageOf(service.image);
    const address = `127.0.1.${this.instances.length + 1}`;
    // All share one loopback, so several of Atrium's processes cannot each listen on 0.0.0.0.
    const isCrowded = Object.values(this.services).filter((one) => one.image === 'atrium').length > 1;
    const confinement = {
      ...image,
      env: { ...image.env, ...service.environment, ADDRESS: address, ...(isCrowded && { HOST: address }) },
      options: await this.optionsOf(service, image),
      capabilities: service.cap_drop?.includes('ALL') ? (service.cap_add ?? []) : undefined,
    };
    const exec = (command: string[]) => new Container(command, confinement);
    const check = service.healthcheck?.test.slice(1) ?? image.healthCheck;
    const isHealthy = async () => !check || (await exec(check).status) === 0;
    const container = exec([...image.entrypoint, ...(service.command ?? image.command)]);
    const instance = { service: name, address, container, exec, isHealthy };
    this.instances.push(instance);
    return instance;
  }

  volume(name: string) {
    return join(this.folder, 'volumes', name);
  }

  async down() {
    await Promise.all(this.instances.map(({ container }) => container.stop('SIGKILL')));
    this.names.close();
  }

  private async optionsOf(service: any, image: Image) {
    const options = [...(image.mounts ?? []), '--unshare-ipc'];
    options.push('--ro-bind', join(this.folder, 'resolv.conf'), '/etc/resolv.conf');
    for (const { type, source, target, read_only } of service.volumes ?? []) {
      const path = type === 'volume' ? this.volume(source) : source;
      const seed = join(image.root, target);
      // As Docker does, fill a new volume from the image, owner and mode included.
      if (!existsSync(path) && type === 'volume' && existsSync(seed)) await copyKeepingAll(seed, path);
      if (!existsSync(path)) mkdirSync(path, { recursive: true });
      // bubblewrap would make the folders above a mount for root alone.
      for (const parent of parentsOf(target)) options.push('--perms', '0755', '--dir', parent);
      options.push(read_only ? '--ro-bind' : '--bind', path, target);
    }
    for (const mount of service.tmpfs ?? [])
      options.push('--perms', /mode=(\d+)/.exec(mount)![1]!, '--tmpfs', mount.split(':')[0]);
    if (service.network_mode === 'none') options.push('--unshare-net');
    if (service.read_only) options.push('--remount-ro', '/');
    return options;
  }
}

function parentsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === '/' ? [] : [...parentsOf(parent), parent];
}

function imageOf(reference: string) {
  return reference.startsWith('atrium')
    ? builtImage(reference.replace('atrium-', ''))
    : stockImage(reference);
}
