import type { RepeatableAnalysis } from '../../analysis-records.service.js';
import type { Result } from '../../analyst.contract.js';
import { pythonBlocks } from '../../python/python-blocks.js';
import type { Step } from '../../saved.contract.js';

type Analysis = RepeatableAnalysis['analysis'];

const TOOL_RATE =
  /^(占比|环比|同比|同口径增长率|首末变动率|缺失率|重复率|Share( of rows)?|Missing share|Like for like|Year on year|On the previous \w+|First to last)$/;

export interface ChosenStep extends Omit<Step, 'code'> {
  source: string;
  /** What had been computed before it, and so may have been copied into it. */
  earlier: Result[];
}

/** The code behind the report's figures and charts. What a model ran only to look around is left out. */
export function chooseSteps({ analysis, catalog }: RepeatableAnalysis): ChosenStep[] {
  const stored = catalog.tables.flatMap(({ columns }) => columns.map(({ name }) => name));
  const { results, figures, charts, mode } = analysis;
  const isDrawn = ({ id }: Result): boolean => charts.some(({ result }) => result === id);
  const isCited = (result: Result): boolean =>
    figures.some((figure) => figure.result === result.id) ||
    // The rules and the tools compute nothing idly, and a count that is zero today has no figure.
    (mode === 'rules' && !isDrawn(result));
  const hasImage = charts.some(({ type }) => type === 'image');
  const used = results.filter((result) => isCited(result) || isDrawn(result));
  const needed = used.length > 0 || hasImage ? used : results.slice(-1);

  // A block may rely on the variables of any earlier one.
  const needsPython = hasImage || needed.some(({ language }) => language === 'python');
  const queries = new Set(needed.filter(({ language }) => language === 'sql').map(({ code }) => code));
  const codes = [
    ...[...queries].map((source) => ({ source, language: 'sql' as const })),
    ...(needsPython ? pythonBlocks(analysis.agent_steps) : []).map((source) => ({
      source,
      language: 'python' as const,
    })),
  ];

  return codes.map(({ source, language }) => {
    const own = results.filter(({ code }) => code === source);
    const isShown = (result: Result): boolean =>
      isCited(result) || (needed.includes(result) && !isDrawn(result));
    return {
      source,
      language,
      title: language === 'sql' ? own[0]!.title : undefined,
      shown: own.some(isShown),
      percent_columns: language === 'sql' ? percentColumns(own[0]!, analysis, stored) : [],
      charts: charts.flatMap(({ result, layout }) => {
        const index = own.findIndex(({ id }) => id === result);
        return layout && index >= 0 ? { result: language === 'sql' ? 0 : index, layout } : [];
      }),
      earlier: mode === 'rules' ? [] : results.slice(0, own[0] && results.indexOf(own[0])),
    };
  });
}

/** The columns whose 0.12 the report gave as 12%, and a tool's rates, which may have been empty or gone unmentioned. */
function percentColumns(
  { id, title, columns, rows }: Result,
  { figures }: Analysis,
  stored: string[],
): number[] {
  return columns.flatMap((name, at) => {
    if (title && TOOL_RATE.test(name) && !stored.includes(name)) return at;
    const isFraction = figures.some(({ result, column, row, text }) => {
      if (result !== id || column !== name || row === undefined || !text.endsWith('%')) return false;
      const [written, cell] = [Number(text.replace(/[^\d.]/g, '')), Math.abs(Number(rows[row]?.[at]))];
      return Math.abs(written - cell * 100) < Math.abs(written - cell);
    });
    return isFraction ? at : [];
  });
}
