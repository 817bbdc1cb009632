import type { CatalogColumn } from '../../catalog.js';
import { Refusal, type Subject, type ToolPlan } from '../plan.js';
import { CHARTS, CHECKS } from '../reading/grammar.js';
import { has, is, type Token } from '../reading/tokens.js';
import { reasons } from '../reasons.js';
import type { Planning } from './planning.js';
import { namedCharts, type Step, step, toolPlan } from './tool-calls.js';

/** Quality checks, correlations and scatter charts take columns as they are, with no calculation. */
export async function planColumnTools(rows: Subject, { parse, chooser }: Planning): Promise<ToolPlan> {
  const { requests, clauses, frame, all } = parse;
  const columnsOf = async (tokens: Token[]): Promise<CatalogColumn[]> => {
    const columns: CatalogColumn[] = [];
    for (const token of tokens) if (is(token, 'column')) columns.push(await chooser.columnOf(token));
    return [...new Set(columns)];
  };
  const [columns, groups] = [await columnsOf(clauses.flat()), await columnsOf(parse.groups)];
  const names = columns.length > 0 ? columns.map(({ name }) => name) : undefined;
  const refuse = (): never => {
    throw new Refusal(reasons.unknownShape());
  };

  if (has(requests, ...CHECKS)) {
    if (!requests.every((token) => is(token, ...CHECKS))) refuse();
    const checks = CHECKS.filter((role) => has(requests, role)).map((role) =>
      role === 'quality' ? 'all' : role,
    );
    return {
      ...toolPlan(
        rows,
        checks.map((check) => step('profiler', check, rows, { check, columns: names })),
      ),
      columns,
    };
  }

  const isPlain = [...clauses.flat(), ...frame].every((token) => is(token, 'column', 'and', 'by', 'each'));
  if (!isPlain || !requests.every((token) => is(token, ...CHARTS, 'correlation'))) refuse();
  const text = columns.find(({ type }) => type !== 'number');
  if (text) throw new Refusal(reasons.notNumbers(text));

  const [named, other] = namedCharts(requests);
  const type =
    named?.type ?? (has(requests, 'chart') ? (columns.length === 2 ? 'scatter' : 'heatmap') : undefined);
  if (other || groups.length > (type === 'scatter' ? 1 : 0) || parse.groups.some(({ grain }) => grain))
    refuse();

  const steps: Step[] = [];
  if (has(requests, 'correlation') && type !== 'heatmap' && groups.length === 0)
    steps.push(step('statistics', 'correlation', rows, { kind: 'correlation', columns: names }));
  if (type === 'scatter' && names?.length === 2) {
    // "A against B" puts B along the bottom.
    const isReversed = all.some((token) => is(token, 'versus') && token.text !== '跟');
    const [x, y] = isReversed ? names.toReversed() : names;
    steps.push(step('chart', type, rows, { type, x, y: [y!], color: groups[0]?.name }));
  } else if (type === 'heatmap' && columns.length !== 1)
    steps.push(step('chart', type, rows, { type, y: names }));
  else if (type) refuse();
  return { ...toolPlan({ ...rows, groups: groups.map((column) => ({ column })) }, steps), columns };
}
