import type { CatalogColumn } from '../../catalog.js';
import { isAmount } from '../../column-roles.js';
import { Refusal, type Subject, type ToolPlan } from '../plan.js';
import { CHARTS, CHECKS } from '../reading/grammar.js';
import { has, is, type Token } from '../reading/tokens.js';
import { reasons } from '../reasons.js';
import type { Planning } from './planning.js';
import { namedCharts, type Step, step, toolPlan } from './tool-calls.js';

const AXES = [
  { en: 'Which column goes along the bottom?', zh: '横轴用哪一列？' },
  { en: 'Which column goes up the side?', zh: '纵轴用哪一列？' },
];

/** Quality checks, correlations and scatter charts take columns as they are, with no calculation. */
export async function planColumnTools(rows: Subject, { parse, chooser }: Planning): Promise<ToolPlan> {
  const { requests, clauses, frame, all } = parse;
  const columnsOf = async (tokens: Token[]): Promise<CatalogColumn[]> => {
    const columns: CatalogColumn[] = [];
    for (const token of tokens) if (is(token, 'column')) columns.push(await chooser.columnOf(token));
    return [...new Set(columns)];
  };
  const [columns, groups] = [await columnsOf(clauses.flat()), await columnsOf(parse.groups)];
  if (has(requests, 'scatter') && columns.length === 0) {
    for (const message of AXES) {
      const left = rows.table.columns.filter((column) => isAmount(column) && !columns.includes(column));
      if (left.length > 0) columns.push(await chooser.column(message, left));
    }
  }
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
  const isMatrix = !named && columns.length !== 1 && requests.some(({ text }) => /矩阵|matrix/i.test(text));
  const likely = columns.length === 2 && !isMatrix ? 'scatter' : 'heatmap';
  const type = named?.type ?? (isMatrix || has(requests, 'chart') ? likely : undefined);
  if (other || groups.length > (type === 'scatter' ? 1 : 0) || parse.groups.some(({ grain }) => grain))
    refuse();

  const steps: Step[] = [];
  if (has(requests, 'correlation') && (isMatrix || type !== 'heatmap') && groups.length === 0)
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
