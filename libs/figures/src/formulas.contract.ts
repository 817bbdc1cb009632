export interface Formula {
  /** Where its opening delimiter stands in the text. */
  offset: number;
  /** With its delimiters. */
  text: string;
  tex: string;
  isBlock: boolean;
}

const DELIMITED = [
  String.raw`\$\$(?<dollars>(?:(?!\n\s*\n)[^]){1,2000}?)\$\$`,
  String.raw`\\\[(?<brackets>(?:\\[^\]]|(?!\n\s*\n)[^\\]){1,2000})\\\]`,
  String.raw`\\\((?<parentheses>(?:\\[^)]|[^\\\n]){1,2000})\\\)`,
  String.raw`(?<![A-Za-z\d])\$(?<dollar>(?:\\.|[^$\\\n]){1,500})\$(?![A-Za-z\d])`,
];
const CODE = /(?<fence>`{3,}|~{3,})[^]*?(?:\k<fence>|$)|(?<ticks>`{1,2})[^`\n]+\k<ticks>/.source;
const ESCAPED = String.raw`\\.`;
const COMMAND = /(?<!\\)(?:\\\\)*\\[A-Za-z]/;

/**
 * The TeX in a Markdown text. Markdown's own extension for mathematics knows no \( or \[, and takes the "1,200 and " of
 * "$1,200 and $300" for a formula.
 */
export function findFormulas(markdown: string): Formula[] {
  const scanner = new RegExp([CODE, ...DELIMITED, ESCAPED].join('|'), 'g');
  const formulas: Formula[] = [];
  for (let match; (match = scanner.exec(markdown));) {
    const { 0: text, index: offset } = match;
    const { dollars, brackets, parentheses, dollar } = match.groups!;
    const block = dollars ?? brackets;
    const tex = block ?? parentheses ?? dollar;
    if (tex === undefined) continue;

    // A cell's "[note]" reaches a report as \[note\].
    const isFormula =
      block === undefined
        ? dollar === undefined || isMathematics(dollar)
        : COMMAND.test(block) || /^\s[^]*[=^+][^]*\s$/.test(block) || (!brackets && isMathematics(block));
    if (isFormula) formulas.push({ offset, text, tex, isBlock: block !== undefined });
    else scanner.lastIndex = offset + 2;
  }
  return formulas;
}

/** Tells "$r = 0.5$" from what stands between two signs of money. */
function isMathematics(tex: string): boolean {
  if (/^[)）]|[(（]$/.test(tex)) return false;
  if (COMMAND.test(tex) || /^[A-Za-z]$/.test(tex)) return true;
  const isProse = /[A-Za-z]{2} +[A-Za-z]{2}|\p{Script=Han}|^\d.*[A-Za-z]{3}|\*\*| \| /u.test(tex);
  return !isProse && /[=^_<>]/.test(tex) && tex.startsWith(' ') === tex.endsWith(' ');
}
