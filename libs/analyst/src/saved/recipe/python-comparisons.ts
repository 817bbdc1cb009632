import type { Comparison } from '@app/compute/outline.entry.js';
import type { Token } from './tokens.js';

/** The group of constants that are assigned to variables, as in `month = 3`. */
export const ASSIGNMENTS = -1;

const OPS: Record<string, Comparison['op']> = {
  '==': '=',
  '!=': '=',
  '<': '<',
  '<=': '<=',
  '>': '>',
  '>=': '>=',
};
const CONSTANT = String.raw`(?:'[^']*'|"[^"]*"|[\d.]+)`;
// Each matches the code that stands before a constant on its line.
const COMPARED = /(?<op>[<>]=?|[=!]=)\s*(?:pd\.(?:Timestamp|to_datetime|Period)\()?['"]?$/;
const LISTED = new RegExp(
  String.raw`\.(?<call>isin|eq|ne|between|contains|startswith)\(\[?(?<earlier>(?:${CONSTANT},\s*)*)['"]?$`,
);
const ASSIGNED = /^\s*(?<column>[\p{L}\p{N}_]+)\s*=\s*['"]?$/u;
const SUBJECT =
  /(?:\[['"](?<item>[^'"]+)['"]\]|\.(?<attribute>[\p{L}\p{N}_]+))(?<through>\.(?:dt|str|astype)\b[^&|]*?)?\s*$/u;

/** The usual ways in which pandas code tests a column against a constant. The tests of a line form a group. */
export function pythonComparisons(code: string, tokens: Token[]): Comparison[] {
  return tokens.flatMap(({ type, at }): Comparison[] => {
    if (type !== 'text' && type !== 'number') return [];
    const group = code.lastIndexOf('\n', at) + 1;
    const before = code.slice(group, at);
    const variable = ASSIGNED.exec(before)?.groups!.column;
    if (variable) return [{ at, op: '=', column: variable, isDirect: true, through: [], group: ASSIGNMENTS }];

    const test = COMPARED.exec(before) ?? LISTED.exec(before);
    if (!test) return [];
    const { op, call, earlier } = test.groups!;
    const { item, attribute, through = '' } = SUBJECT.exec(before.slice(0, test.index))?.groups ?? {};
    const bound = earlier ? '<=' : '>=';
    const listed = call === 'between' ? bound : call === 'contains' || call === 'startswith' ? 'near' : '=';
    const column = item ?? attribute;
    return [
      {
        at,
        op: op ? OPS[op]! : listed,
        column,
        isDirect: !through,
        through: through.split(/[^\w%]+/),
        group,
      },
    ];
  });
}
