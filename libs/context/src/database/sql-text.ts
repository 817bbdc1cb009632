/** A text, name or comment that is never closed runs to the end, as in a statement that the server cut short. */
const TOKEN = new RegExp(
  [
    /(?<comment>--[^\n]*|\/\*.*?(?:\*\/|$))/,
    /(?<text>[eE]'(?:[^'\\]|\\.?|'')*'?|'(?:[^']|'')*'?|\$(?<tag>[\p{L}_][\p{L}\d_]*|)\$.*?(?:\$\k<tag>\$|$))/u,
    /"[^"]*"?|`[^`]*`?|[\p{L}_$][\p{L}\d_$]*/u,
    /(?<number>\d[\w.]*)|./,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gsu',
);

/** Comments go too, since applications write users and request ids in them. */
export function withoutLiterals(sql: string): string {
  let plain = '';
  for (const { 0: token, groups: { comment, text, number } = {} } of sql.matchAll(TOKEN)) {
    // PostgreSQL's comments nest. Rather than guess where this one ends, the rest is dropped.
    if (comment?.includes('/*', 2)) return `${plain.trim()} …`;
    plain += comment ? ' ' : (text ?? number) ? '?' : token;
  }
  return plain.replace(/\s+/g, ' ').trim();
}

/** SQLite lists a table's checks nowhere but in the statement that made it. */
export function checksIn(createTable: string): string[] {
  const checks: string[] = [];
  let start: number | undefined;
  let depth = 0;
  for (const { 0: token, index } of createTable.matchAll(TOKEN)) {
    if (start === undefined) start = token.toUpperCase() === 'CHECK' ? index : undefined;
    else if (token === '(') depth++;
    else if (token === ')' && --depth === 0) {
      checks.push(createTable.slice(start, index + 1));
      start = undefined;
    }
  }
  return checks;
}
