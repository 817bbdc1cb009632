import type { Candidate } from './candidates.js';
import { plainLabel } from './labels.js';
import { type Fit, fitOf, NO_SUM, Sums } from './sums.js';
import type { TableRows } from './table-rows.js';

const MAX_ROWS = 400;
/** Every choice of signs is tried, so each term doubles the work and the odds of a chance fit. */
const MAX_TERMS = { named: 14, hinted: 4 };

const RESULT =
  /^(营业|主营业务|税前|税后|息税前)利润$|^利润总额$|净利润$|^营业(毛利|利益)$|^(本期|税前|税后)净利$|^净(收益|亏损)$|^毛利(润|额)?$|现金流量净额$|净增加额$|^期末现金及现金等价物余额$|综合收益总额$|^少数股东损益$|每股收益$|^(毛利|净利润?|营业利润)率$|^(gross|operating|net( operating| ordinary| other)?|pre-?tax) (profit|income|loss|earnings|margin|result)\b|^(profit|income|earnings|loss)( \(loss\))? (before|after|from operations|for the)\b|^ebit(da)?$|^net (cash|assets|(increase|decrease|change)\b)|\bper share$|^(basic |diluted )?eps$/;
const RESULT_HINT =
  /^net\b|profit|margin|surplus|savings|deficit|balance|difference|contribution|利润|净|结余|余额|差额|盈[余亏]|账面价值/;
const LINE =
  /收入|成本|费用|税|现金|资产|负债|支出|revenue|sales|cost|cogs|expense|tax|interest|depreciation|cash|assets|liabilities/;
/** The characters in these patterns that Taiwan and Hong Kong write otherwise. */
const TRADITIONAL = '營業務稅後潤總額淨虧損現價綜數東費資產負債結餘賬減銷';
const SIMPLIFIED = '营业务税后润总额净亏损现价综数东费资产负债结余账减销';
const DEDUCTION = /^(减|less\b)/;
/** Profits that follow from the lines right above them, when those are exactly these. The last is deducted. */
const FORMULAS: [result: RegExp, ...terms: RegExp[]][] = [
  [/^净利润$/, /^(利润总额|税前利润)$/, /所得税(费用)?$/],
  [/^利润总额$/, /^营业利润$/, /营业外收入$/, /营业外支出$/],
  [/^毛利(润|额)?$/, /^(营业|主营业务|销售)?收入$/, /^(减:)?(营业|主营业务|销售)?成本$/],
  [/^gross profit$/, /^(total |net )?(revenues?|sales)$/, /\b(cost of (sales|revenues?|goods sold)|cogs)$/],
  [
    /^net (income|profit|earnings)$|^profit (after tax|for the)/,
    /\bbefore (income )?tax|^pre-?tax /,
    /\btax(es|ation)?( expense)?$/,
  ],
];

/** Takes out the lines that a financial statement computes. Returns whether the table is such a statement. */
export function markResults(table: TableRows, candidates: Map<number, Candidate>): boolean {
  const labels = labelsOf(table);
  const results = [...labels.keys()].filter(
    (at) => RESULT.test(labels[at]!) && candidates.get(at)?.word !== 'part',
  );
  // In a list with one row for each company and measure, net profit is a value like any other.
  const isList = new Set(labels).size < labels.length * 0.6 || table.labels.length > 2;
  const lines = labels.filter((label) => LINE.test(label) && !RESULT.test(label));
  if (isList || results.length === 0 || lines.length === 0) return false;
  for (const at of results) candidates.set(at, { at, word: 'result', hasGap: false, isOut: true });
  return true;
}

/** Matches what plain sums could not: a profit, or a total over lines such as "Less: depreciation". */
export function matchSignedSums(
  table: TableRows,
  candidates: Map<number, Candidate>,
  isStatement: boolean,
): void {
  const labels = labelsOf(table);
  const hasDeductions = labels.some((label) => DEDUCTION.test(label));
  const isAccount =
    isStatement ||
    hasDeductions ||
    [...candidates.values()].filter(({ match }) => match).length > 1 ||
    labels.filter((label) => LINE.test(label)).length > 1;
  if (!isAccount) return;

  labels.forEach((label, at) => {
    const candidate = candidates.get(at);
    const isNamed =
      candidate?.word === 'result' ||
      (hasDeductions && (candidate?.word === 'total' || candidate?.word === 'hint'));
    if (candidate?.match || candidate?.word === 'part' || !(isNamed || RESULT_HINT.test(label))) return;
    const match =
      signedMatch(table, candidates, at, isNamed ? MAX_TERMS.named : MAX_TERMS.hinted) ??
      (isNamed ? formulaMatch(table, candidates, labels, at) : undefined);
    if (match) candidates.set(at, { at, hasGap: false, word: 'result', isOut: true, match });
  });
}

function labelsOf(table: TableRows): string[] {
  if (table.length > MAX_ROWS) return [];
  return Array.from(table.rows, (_, at) =>
    plainLabel(
      table.words(at).find((word) => word.length > 1 && !/^[一二三四五六七八九十]+、$/.test(word)) ?? '',
    ).replace(/\p{Script=Han}/gu, (character) => SIMPLIFIED[TRADITIONAL.indexOf(character)] ?? character),
  );
}

/** Goes up from the row, taking a total in place of the rows that it adds up, until some signs make them fit. */
function signedMatch(
  table: TableRows,
  candidates: Map<number, Candidate>,
  at: number,
  maxTerms: number,
): Candidate['match'] {
  const values = table.values(at);
  const terms: number[][] = [];
  for (let above = at - 1; above >= 0 && terms.length < maxTerms; above--) {
    const { isOut, match, word } = candidates.get(above) ?? {};
    const term = table.values(above).map((value) => value || 0);
    const standsAbove = match !== undefined && match.end > above;
    if ((isOut && word !== 'result' && word !== 'total' && !match) || standsAbove || !term.some(Boolean))
      continue;
    if (word === 'result' && !match && isRatio(term, values)) continue;
    terms.unshift(term);
    above = match?.end ?? above;
    const fit = terms.length > 1 ? signedFit(table, values, terms) : undefined;
    if (fit) return { end: above, fit };
  }
  return undefined;
}

/** How far a profit that no signs explain lies from the lines that define it. */
function formulaMatch(
  table: TableRows,
  candidates: Map<number, Candidate>,
  labels: string[],
  at: number,
): Candidate['match'] {
  const [, ...patterns] = FORMULAS.find(([result]) => result.test(labels[at]!)) ?? [];
  const above = [...labels.keys()]
    .filter((each) => each < at && candidates.get(each)?.word !== 'part')
    .slice(-patterns.length);
  if (
    above.length !== patterns.length ||
    !patterns.every((pattern, index) => pattern.test(labels[above[index]!]!))
  )
    return undefined;
  const terms = above.map((each) => table.values(each).map((value) => value || 0));
  const deduction = terms.pop()!;
  const values = table.values(at);
  const sums = values.map((value, column) => {
    // A cost may be written with a minus sign or without.
    const base = terms.reduce((sum, term) => sum + term[column]!, 0);
    const [less, more] = [base - deduction[column]!, base + deduction[column]!];
    const isSigned = deduction[column]! < 0 && Math.abs(more - value) < Math.abs(less - value);
    return { ...NO_SUM, total: isSigned ? more : less, count: above.length };
  });
  return above.length > 0 ? { end: above[0]!, fit: fitOf(table.amounts, values, new Sums(sums)) } : undefined;
}

/** A margin between the lines of a statement is no term of the next one. */
function isRatio(term: number[], values: number[]): boolean {
  return term.every((value, at) => Math.abs(value) <= 1 && !(Math.abs(values[at]!) <= 1));
}

function signedFit(table: TableRows, values: number[], terms: number[][]): Fit | undefined {
  const lead = values.findIndex((value, at) => value && !table.amounts[at]!.isRate);
  if (lead < 0) return undefined;
  const sumOf = (column: number, signs: number): number =>
    terms.reduce((sum, term, index) => sum + ((signs >> index) & 1 ? -term[column]! : term[column]!), 0);
  const counts = values.map((_, column) => terms.filter((term) => term[column]).length);
  const slack = table.amounts[lead]!.step * (terms.length > 6 ? 0.5 : 2.5);
  // The first term is always added, so only even patterns are tried.
  for (let signs = 0; signs < 2 ** terms.length; signs += 2) {
    if (Math.abs(sumOf(lead, signs) - values[lead]!) > slack) continue;
    const sums = counts.map((count, column) => ({ ...NO_SUM, total: sumOf(column, signs), count }));
    const fit = fitOf(table.amounts, values, new Sums(sums));
    if (fit.agreeing > 0 && fit.differing.length === 0) return fit;
  }
  return undefined;
}
