import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { clip, type Language } from '@app/core';
import { UNVERIFIED_MARK } from '@app/figures/figures.contract.js';
import { findFormulas } from '@app/figures/formulas.contract.js';
import { micromark } from 'micromark';
import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import type { PastAnalysis } from '../analysis-records.service.js';
import { headersOf, type Result } from '../analyst.contract.js';
import { chartsLead } from '../charts.contract.js';
import { cellText } from '../markdown.js';
import { columnsOf } from './earlier-result.js';
import { chartHtml, DRAW_SCRIPT, escapeHtml } from './html.js';
import { REPORT_STYLE } from './report-style.js';
import { REPORT_WORDS, resultHeading, resultNotes, SHOWN_ROWS } from './report-words.js';

// Text in a file can steer the model, and the address of an image or a link could carry data away.
const WITH_ADDRESSES =
  'labelStartLink labelStartImage definition autolink protocolAutolink wwwAutolink emailAutolink';

/** One HTML file that needs nothing else. Its own policy forbids any request, and any script but ours. */
export async function reportPage(past: PastAnalysis): Promise<string> {
  const { question, analysis, fileNames, language, answeredAt } = past;
  const { charts, results } = analysis;
  const words = REPORT_WORDS[language];
  const scripts = charts.some(({ figure }) => figure) ? [await plotlySource(), DRAW_SCRIPT] : [];
  const hashes = scripts.map((script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`);
  const policy = `default-src 'none'; script-src ${hashes.join(' ') || "'none'"}; style-src 'unsafe-inline'; img-src data: blob:`;
  const time = new Date(answeredAt).toLocaleString(language === 'zh' ? 'zh-CN' : 'en-GB', {
    dateStyle: 'long',
    timeStyle: 'long',
  });

  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(clip(question, 100))}</title>
<style>${REPORT_STYLE}</style>
</head>
<body>
<header>
<h1>${escapeHtml(question)}</h1>
<p>${words.files}${escapeHtml(fileNames.join(', '))}</p>
<p>${words.answered}${time}</p>
</header>
<main>
${answerHtml(past)}
</main>
${results.length > 0 ? `<section><h2>${words.results}</h2>${results.map((result) => resultHtml(result, language)).join('\n')}</section>` : ''}
${scripts.map((script) => `<script>${script}</script>`).join('\n')}
</body>
</html>
`;
}

function plotlySource(): Promise<string> {
  return readFile(createRequire(import.meta.url).resolve('plotly.js-dist-min'), 'utf8');
}

/** HTML in the reply is shown as text. */
function answerHtml(past: PastAnalysis): string {
  const { charts, mode, reply } = past.analysis;
  const pictures = charts.map((chart) => `<div class="chart">${chartHtml(chart)}</div>`);
  return (chartsLead(mode, reply) ? [...pictures, replyHtml(past)] : [replyHtml(past), ...pictures]).join(
    '\n',
  );
}

function replyHtml({ analysis: { reply, figures }, language }: PastAnalysis): string {
  const html = micromark(withFormulasAsCode(reply), {
    extensions: [
      gfm({ singleTilde: false }),
      cjkFriendlyExtension(),
      { disable: { null: WITH_ADDRESSES.split(' ') } },
    ],
    htmlExtensions: [gfmHtml()],
  });
  const unverified = figures.filter(({ verified }) => !verified).map(({ text }) => text);
  const mark = UNVERIFIED_MARK[language];
  const pieces = html.split(mark);
  return pieces
    .map((piece, at) => {
      if (at === pieces.length - 1) return piece;
      const figure = [unverified[at], ...unverified].find((text) => text && piece.endsWith(text)) ?? '';
      return `${piece.slice(0, piece.length - figure.length)}<mark>${figure}${mark}</mark>`;
    })
    .join('');
}

/** The page has no KaTeX, and Markdown would eat a formula's backslashes and underscores. */
function withFormulasAsCode(reply: string): string {
  return findFormulas(reply).reduceRight(
    (rest, { offset, text, tex }) =>
      `${rest.slice(0, offset)}\`\` ${tex.replace(/\s+/g, ' ').trim()} \`\`${rest.slice(offset + text.length)}`,
    reply,
  );
}

function resultHtml(result: Result, language: Language): string {
  const { rows, code } = result;
  const alignments = columnsOf(result).map(({ type }) => (type === 'number' ? ' align="right"' : ''));
  const line = (tag: string, cells: string[]): string =>
    `<tr>${cells.map((cell, at) => `<${tag}${alignments[at]}>${escapeHtml(cell)}</${tag}>`).join('')}</tr>`;
  const body = rows.slice(0, SHOWN_ROWS).map((row) => line('td', row.map(cellText)));
  const notes = resultNotes(result, language);
  return `<h3>${escapeHtml(resultHeading(result))}</h3>
${notes.map((note) => `<p><small>${escapeHtml(note)}</small></p>`).join('')}
<table><thead>${line('th', headersOf(result))}</thead><tbody>${body.join('\n')}</tbody></table>
<pre><code>${escapeHtml(code)}</code></pre>`;
}
