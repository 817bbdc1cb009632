import {
  arithmetic,
  constant,
  counted,
  derived,
  either,
  filteredBy,
  type Lineage,
  NOTHING,
  numberIn,
} from './lineage.js';
import { caseFilter, textsRequiredBy } from './conditions.js';
import { type Expression, folded, operandsOf, type QueryNode } from './syntax-tree.js';

/** What an expression can see from where it stands. */
export interface Surroundings {
  rowsFromData: boolean;
  column(names: string[]): Lineage;
  star(star: Expression): Lineage;
  subquery(query: QueryNode): { value: Lineage; rowsFromData: boolean };
}

const COUNTS =
  /^(count|count_star|count_?if|approx_count_distinct|row_number|rank|dense_rank|rank_dense|ntile)$/;
const RANK_SHARES = /^(percent_rank|cume_dist)$/;
const CHOICES = /^(ifnull|greatest|least|list_value)$/;
const KEEPS_UNIT =
  /^(f?sum|f?avg|mean|median|mode|min|max|abs|first.*|last.*|any_value|lag|lead|stddev.*|mad|ceil.*|floor)$/;
// The other arguments of these steer the result and never appear in it.
const FIRST_ARGUMENT_ONLY =
  /^(round.*|trunc|nullif|.*quantile.*|substr.*|left|right|split_part|arg_?(min|max))$/;

export function traceExpression(expression: Expression, around: Surroundings): Lineage {
  const trace = (inner: Expression): Lineage => traceExpression(inner, around);

  switch (expression.class) {
    case 'CONSTANT':
      return traceConstant(expression);
    case 'COLUMN_REF':
      return around.column(expression.column_names ?? []);
    case 'STAR':
      return around.star(expression);
    case 'CAST':
      return either(operandsOf(expression).map(trace));
    case 'CASE':
      return filteredBy(traceCase(expression, trace), textsRequiredBy(caseFilter(expression)));
    case 'FUNCTION':
    case 'WINDOW': {
      const call = traceCall(expression, argumentsOf(expression).map(trace), around.rowsFromData);
      const value = filteredBy(call, textsRequiredBy(expression.filter));
      return expression.default_expr ? either([value, trace(expression.default_expr)]) : value;
    }
    case 'SUBQUERY': {
      const { value, rowsFromData } = around.subquery(expression.subquery!.node);
      return expression.subquery_type === 'SCALAR' ? value : { ...NOTHING, fromData: rowsFromData };
    }
    default: {
      const operands = operandsOf(expression).map(trace);
      if (expression.type === 'OPERATOR_COALESCE') return either(operands);
      // A condition is true or false: its constants do not reach the result.
      const isCondition = /^(COMPARE|CONJUNCTION)_/.test(expression.type);
      return isCondition ? { ...NOTHING, fromData: derived(operands).fromData } : derived(operands);
    }
  }
}

function traceConstant({ value: literal }: Expression): Lineage {
  const value = literal?.value;
  if (typeof value === 'string') return constant(value);
  if (typeof value === 'number') return constant(value / 10 ** (literal?.type.type_info?.scale ?? 0));
  return value === undefined ? constant() : NOTHING;
}

function traceCase(
  { case_checks: checks = [], else_expr }: Expression,
  trace: (inner: Expression) => Lineage,
): Lineage {
  const conditions = derived(checks.map(({ when_expr }) => trace(when_expr)));
  const branches = [...checks.map(({ then_expr }) => then_expr), ...(else_expr ? [else_expr] : [])];
  return either(branches.map(trace), conditions.fromData);
}

/** `percentile_cont(0.9) WITHIN GROUP (ORDER BY x)` means `quantile_cont(x, 0.9)`, and `mode()` takes its `x` so too. */
function argumentsOf({ function_name: name = '', children = [], order_bys }: Expression): Expression[] {
  const isWithinGroup =
    name === 'mode' ? children.length === 0 : name.startsWith('quantile') && children.length === 1;
  const ordered = (order_bys?.orders ?? []).map(({ expression }) => expression);
  return isWithinGroup ? [...ordered, ...children] : children;
}

function traceCall(call: Expression, args: Lineage[], rowsFromData: boolean): Lineage {
  const name = folded(call.function_name);
  const [first = NOTHING, second] = args;

  if (COUNTS.test(name) || (name === 'sum' && numberIn(first) === 1)) return counted(rowsFromData);
  if (RANK_SHARES.test(name)) return { ...NOTHING, fromData: rowsFromData };
  if (CHOICES.test(name)) return either(args);
  if (FIRST_ARGUMENT_ONLY.test(name)) return derived([first]);
  if (name === 'if') return either(args.slice(1), first.fromData);
  if (name === '-' && !second) return arithmetic('-', constant(0), first);
  if (second && args.length === 2 && !KEEPS_UNIT.test(name)) return arithmetic(name, first, second);
  // The average of counts, unlike their sum, is no count.
  const isCount = first.isCount && /^(sum|min|max)$/.test(name);
  return { ...derived(args), isCount, unit: KEEPS_UNIT.test(name) ? first.unit : undefined };
}
