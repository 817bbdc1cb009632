import ignore, { type Ignore } from 'ignore';

// Without `allowRelativePaths` the library throws at a file named `...`.
const OPTIONS = { allowRelativePaths: true, ignoreCase: process.platform !== 'linux' };

/** What holds before any .gitignore, which can undo it with `!node_modules/`. */
export function defaultRules(): Ignore {
  return ignore(OPTIONS).add('node_modules/');
}

/** Adds the .gitignore of `folder`, which is empty or ends in a slash. The rules take paths from the root. */
export function withGitignore(inherited: Ignore, folder: string, gitignore: string): Ignore {
  const prefix = folder.replace(/[\\*?[\]]/g, '\\$&');
  const patterns = gitignore
    .split(/\r?\n/)
    .filter((line) => line.trim() && !line.startsWith('#'))
    .map((line) => {
      const negation = line.startsWith('!') ? '!' : '';
      const pattern = line.slice(negation.length);
      const isAnchored = pattern.trimEnd().slice(0, -1).includes('/');
      return folder
        ? `${negation}/${prefix}${isAnchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`
        : line;
    });
  return ignore(OPTIONS).add(inherited).add(patterns);
}
