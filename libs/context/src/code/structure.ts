/** Each folder with the names of its files, or with the number of all files under it where there is no room for more. */
export type Structure = Record<string, string[] | number>;

interface Folder {
  path: string;
  count: number;
  files: string[];
  folders: Map<string, Folder>;
}

/** One for each limit on the number of names. */
export function structuresOf(paths: string[], limits: number[]): Structure[] {
  const top = folderTree(paths);
  return limits.map((maxNames) => opened(top, maxNames));
}

/** Opens folders from the top down, for as long as there is room for their names. */
function opened(top: Folder, maxNames: number): Structure {
  const structure = new Map<string, string[] | number>();
  const waiting = [top];
  let room = maxNames;
  for (const { path, count, files, folders } of waiting) {
    const names = files.length + folders.size;
    if (names > room) {
      structure.set(path || './', count);
      continue;
    }
    room -= names;
    if (files.length > 0) structure.set(path || './', files);
    waiting.push(...folders.values());
  }
  return Object.fromEntries([...structure].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function folderTree(paths: readonly string[]): Folder {
  const newFolder = (path: string): Folder => ({ path, count: 0, files: [], folders: new Map() });
  const top = newFolder('');
  for (const path of paths) {
    const names = path.split('/');
    const file = names.pop()!;
    let folder = top;
    top.count++;
    for (const name of names) {
      if (!folder.folders.has(name)) folder.folders.set(name, newFolder(`${folder.path}${name}/`));
      folder = folder.folders.get(name)!;
      folder.count++;
    }
    folder.files.push(file);
  }
  return top;
}
