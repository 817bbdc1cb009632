import type { Language } from '@app/core';
import type { PastAnalysis } from '../analysis-records.service.js';
import { headersOf, type Result } from '../analyst.contract.js';
import { cellText, escapeMarkdown, markdownTable } from '../markdown.js';
import { REPORT_WORDS, resultHeading, resultNotes, SHOWN_ROWS } from './report-words.js';

/** The report page as text. */
export function reportMarkdown({
  question,
  analysis,
  fileNames,
  language,
  answeredAt,
}: PastAnalysis): string {
  const { reply, results } = analysis;
  const words = REPORT_WORDS[language];
  return [
    `# ${escapeMarkdown(question)}`,
    words.files + escapeMarkdown(fileNames.join(', ')),
    words.answered + answeredAt,
    reply,
    ...(results.length > 0 ? [`## ${words.results}`] : []),
    ...results.flatMap((result) => resultBlocks(result, language)),
  ].join('\n\n');
}

function resultBlocks(result: Result, language: Language): string[] {
  const rows = result.rows.slice(0, SHOWN_ROWS).map((row) => row.map(cellText));
  return [
    `### ${escapeMarkdown(resultHeading(result))}`,
    // Indented, since the code may hold a fence of any length.
    result.code.replace(/^/gm, '    '),
    ...resultNotes(result, language).map(escapeMarkdown),
    markdownTable(headersOf(result), rows),
  ];
}
