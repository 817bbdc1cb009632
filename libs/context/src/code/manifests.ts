import { posix } from 'node:path';
import { parseDocument, DomUtils } from 'htmlparser2';
import { parse as parseToml } from 'smol-toml';

export interface Dependency {
  name: string;
  /** As the manifest has it, or `*`. */
  version: string;
  type: 'production' | 'development' | 'peer' | 'optional';
}

type Type = Dependency['type'];

const READERS: [name: RegExp, read: (text: string, name: string) => Dependency[]][] = [
  [/^package\.json$/, readPackageJson],
  [/^composer\.json$/, readComposerJson],
  [/^pyproject\.toml$/, readPyproject],
  [/^requirements[\w.-]*\.txt$/, readRequirements],
  [/^Cargo\.toml$/, readCargo],
  [/^go\.mod$/, readGoMod],
  [/^Gemfile$/, readGemfile],
  [/^pom\.xml$/, readPom],
];

export function isManifest(path: string): boolean {
  const name = posix.basename(path);
  return READERS.some(([pattern]) => pattern.test(name));
}

/** Undefined for a manifest that cannot be parsed. */
export function dependenciesIn(path: string, text: string): Dependency[] | undefined {
  const name = posix.basename(path);
  try {
    return READERS.find(([pattern]) => pattern.test(name))?.[1](text, name);
  } catch {
    return undefined;
  }
}

function readPackageJson(text: string): Dependency[] {
  const manifest: unknown = JSON.parse(text);
  return [
    ...fromTable(at(manifest, 'dependencies'), 'production'),
    ...fromTable(at(manifest, 'devDependencies'), 'development'),
    ...fromTable(at(manifest, 'peerDependencies'), 'peer'),
    ...fromTable(at(manifest, 'optionalDependencies'), 'optional'),
  ];
}

function readComposerJson(text: string): Dependency[] {
  const manifest: unknown = JSON.parse(text);
  return [
    ...fromTable(at(manifest, 'require'), 'production'),
    ...fromTable(at(manifest, 'require-dev'), 'development'),
  ];
}

function readPyproject(text: string): Dependency[] {
  const manifest = parseToml(text);
  const poetry = at(manifest, 'tool', 'poetry');
  return [
    ...fromRequirements(at(manifest, 'project', 'dependencies'), 'production'),
    ...fromRequirements(valuesOf(at(manifest, 'project', 'optional-dependencies')).flat(), 'optional'),
    ...fromRequirements(valuesOf(at(manifest, 'dependency-groups')).flat(), 'development'),
    ...fromTable(at(poetry, 'dependencies'), 'production').filter(({ name }) => name !== 'python'),
    ...fromTable(at(poetry, 'dev-dependencies'), 'development'),
    ...valuesOf(at(poetry, 'group')).flatMap((group) => fromTable(at(group, 'dependencies'), 'development')),
  ];
}

function readRequirements(text: string, name: string): Dependency[] {
  return fromRequirements(text.split('\n'), /dev|test/.test(name) ? 'development' : 'production');
}

function readCargo(text: string): Dependency[] {
  const manifest = parseToml(text);
  return [manifest, at(manifest, 'workspace'), ...valuesOf(at(manifest, 'target'))].flatMap((part) => [
    ...fromTable(at(part, 'dependencies'), 'production'),
    ...fromTable(at(part, 'dev-dependencies'), 'development'),
    ...fromTable(at(part, 'build-dependencies'), 'development'),
  ]);
}

function readGoMod(text: string): Dependency[] {
  const lines = [...text.matchAll(/^require[ \t]*(?:\(([^)]*)|(.*))/gm)].flatMap(([, block, line]) =>
    (block ?? line!).split('\n'),
  );
  return lines.flatMap((line) => {
    const [name = '', version] = line.trim().split(/\s+/);
    return version && !name.startsWith('//') ? { name, version, type: 'production' } : [];
  });
}

function readGemfile(text: string): Dependency[] {
  const isForDevelopment = (line: string): boolean => /:(?:development|test)\b/.test(line);
  let group = '';
  return text.split('\n').flatMap((line) => {
    if (/^(?:group|end)\b/.test(line)) group = line;
    const [, name, rest = ''] = /^\s*gem[ (]["']([^"']+)["'](.*)/.exec(line) ?? [];
    const version = rest.match(/(?<=, ?["'])[~<>=!\d][^"']*/g)?.join(', ') ?? '*';
    return name ? { name, version, type: isForDevelopment(group + rest) ? 'development' : 'production' } : [];
  });
}

function readPom(text: string): Dependency[] {
  const pom = parseDocument(text, { xmlMode: true });
  return DomUtils.getElementsByTagName('dependency', pom).map(({ children }) => {
    const [group, artifact, version, scope] = ['groupId', 'artifactId', 'version', 'scope'].map((tag) =>
      DomUtils.textContent(DomUtils.getElementsByTagName(tag, children, false)).trim(),
    );
    return {
      name: `${group}:${artifact}`,
      version: version || '*',
      type: scope === 'test' ? 'development' : 'production',
    };
  });
}

/** A table of names, each with a version or with a table that may hold one. */
function fromTable(table: unknown, type: Type): Dependency[] {
  return Object.entries(isTable(table) ? table : {}).map(([name, entry]) => {
    const version = at(entry, 'version') ?? entry;
    return { name, version: typeof version === 'string' ? version : '*', type };
  });
}

/** Lines such as `requests[socks]>=2.31; python_version > "3.8"`. */
function fromRequirements(lines: unknown, type: Type): Dependency[] {
  return (Array.isArray(lines) ? lines : []).flatMap((line: unknown) => {
    const found =
      typeof line === 'string' && /^(\w[\w.-]*)(?![\w.+:/-])(?:\[[^\]]*\])?([^;#\\]*)/.exec(line.trim());
    return found ? { name: found[1]!, version: found[2]!.trim().replace(/^==/, '') || '*', type } : [];
  });
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((table, key) => (isTable(table) ? table[key] : undefined), value);
}

function valuesOf(table: unknown): unknown[] {
  return isTable(table) ? Object.values(table) : [];
}
