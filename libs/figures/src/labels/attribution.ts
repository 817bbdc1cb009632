import type { Claim } from '../claims.js';
import type { Fact } from '../facts.js';
import { cellsIn, type TableCell } from '../table-cells.js';
import { labelInProse } from './in-prose.js';
import type { Subject } from './labels.js';
import { judgeMeasure, measureOf, squashed } from './measures.js';
import { findMentions, type Mention } from './mentions.js';
import { COMPARING, SENTENCE_END } from './wording.js';

/** How well the words around a figure suit a cell that holds its number. */
export interface Fit {
  /** How many of the cell's labels, and its column's name, the text gives the figure. */
  agreements: number;
  /** Set when the text clearly gives the figure to something else: what the cell is about. */
  belongsTo?: string;
}

const CONTEXT_LENGTH = 300;

/** Reads from a text which label and which column each figure is given to. */
export class Attribution {
  private readonly cells: TableCell[];
  private readonly headers: string[];
  private readonly names: string[];
  private readonly mentions = new Map<Set<string>, Mention[]>();

  constructor(
    private readonly text: string,
    /** Of the user's tables and columns. */
    private readonly storedNames: string[],
    resultColumns: string[],
  ) {
    this.cells = cellsIn(text);
    this.headers = [...new Set(this.cells.map(({ header }) => header))];
    this.names = [...storedNames, ...resultColumns];
  }

  fit(claim: Claim, fact: Fact): Fit {
    const subjects = fact.subjects();
    const cell = this.cells.find(
      ({ offset, text }) => offset <= claim.offset && claim.offset < offset + text.length,
    );
    const verdicts = subjects.map((subject) => this.judgeLabel(claim, subject, fact.name, cell));
    const column = judgeMeasure(claim, fact, { cell, headers: this.headers, storedNames: this.storedNames });
    const agreements = [...verdicts, column].filter((verdict) => verdict === true).length;
    const wrong = subjects
      .filter(({ isShared }, at) => verdicts[at] === false && !isShared)
      .map(({ own }) => own[0]!);
    if (column === false) wrong.push(measureOf(fact));
    return { agreements, belongsTo: [...new Set(wrong)].join(' / ') || undefined };
  }

  /** True for the right label, false for a wrong one, and undefined when the text does not say clearly. */
  private judgeLabel(
    claim: Claim,
    { own, family }: Subject,
    column: string,
    cell: TableCell | undefined,
  ): boolean | undefined {
    const isOwn = ({ labels }: Mention): boolean => labels.some((label) => own.includes(label));
    const within = (from: number, to: number): Mention[] =>
      this.mentionsOf(family)
        .filter(({ start, end }) => start >= from && end <= to)
        .filter((mention) => isOwn(mention) || this.isRival(mention, own, column));

    const [from, to] = cell ? [cell.offset, cell.offset + cell.text.length] : this.sentenceAround(claim);
    const near = within(from, to);
    let named: Mention[];
    if (near.length > 0) {
      const label = labelInProse({
        sentence: this.text.slice(from, to),
        start: claim.offset - from,
        end: claim.offset + claim.text.length - from,
        isPercentage: claim.multiplier < 1,
        mentions: near.map((one) => ({ ...one, start: one.start - from, end: one.end - from })),
        isOwn,
        known: [...this.names, ...own].sort((a, b) => b.length - a.length),
      });
      named = label ? [label] : near.filter(isOwn);
    } else {
      named = cell ? this.labelsOfCell(claim, cell, within, isOwn) : this.labelsOfSection(claim, within);
    }
    return named.length > 0 ? named.some(isOwn) : undefined;
  }

  /** The labels that fill a cell of the same row, or that head the column. */
  private labelsOfCell(
    claim: Claim,
    { offset, text, header, headerOffset }: TableCell,
    within: (from: number, to: number) => Mention[],
    isOwn: (mention: Mention) => boolean,
  ): Mention[] {
    const inRow = within(...this.lineAround(offset));
    const fillsCell = ({ start, end }: Mention): boolean =>
      /\|[^|\p{L}]*$/u.test(this.text.slice(Math.max(0, start - 12), start)) &&
      /^(?:地?区域?|大区|部门?|渠道|份| region)?[^|\p{L}]*(?:\||$)/u.test(this.text.slice(end, end + 40));
    const heading = within(headerOffset, headerOffset + header.length);
    const named = [...inRow.filter(fillsCell), ...heading];
    const isRemark = /\p{L}{4}/u.test(text.replace(claim.text, '').replace(/[mb]illion/, ''));
    const isDoubtful = isRemark || COMPARING.test(header + text);
    return isDoubtful || named.length === 0 ? [...inRow, ...heading].filter(isOwn) : named;
  }

  /** A line such as "- Sales: 500" takes its label from the heading or the item that it stands under. */
  private labelsOfSection(claim: Claim, within: (from: number, to: number) => Mention[]): Mention[] {
    const [, indent, key = ''] = /^( *)[-*] ([^:：]+)[:：][ *$¥€£]*$/.exec(claim.before) ?? [];
    if (indent === undefined || !this.names.some((name) => squashed(name) === squashed(key))) return [];
    const above = this.text.slice(0, claim.offset - claim.before.length);
    const isSibling = new RegExp(`^(?: {${indent.length},}[-*] |\\s*$)`);
    const title = [...above.matchAll(/.+/g)].findLast(([line]) => !isSibling.test(line));
    if (!title || COMPARING.test(title[0]) || /[。，,]|\.$/.test(title[0])) return [];
    return within(title.index, title.index + title[0].length);
  }

  /** Not the "Sales" that is also a column, unless the labels are columns, nor the 北京 of its own 北京路店. */
  private isRival({ start, end, isExact }: Mention, own: string[], column: string): boolean {
    const written = this.text.slice(start, end);
    const isInsideOwn = own.some(
      (label) => label.includes(written) && this.text.startsWith(label, start - label.indexOf(written)),
    );
    const areColumns = written !== column && this.storedNames.includes(own[0]!);
    return isExact && !isInsideOwn && (areColumns || !this.names.includes(written));
  }

  private mentionsOf(family: Set<string>): Mention[] {
    if (!this.mentions.has(family)) this.mentions.set(family, findMentions(this.text, family));
    return this.mentions.get(family)!;
  }

  private sentenceAround({ offset, text }: Claim): [number, number] {
    const end = offset + text.length;
    const before = this.text.slice(Math.max(0, offset - CONTEXT_LENGTH), offset).split(SENTENCE_END);
    const after = this.text.slice(end, end + CONTEXT_LENGTH).split(SENTENCE_END, 1);
    return [offset - before.at(-1)!.length, end + after[0]!.length];
  }

  private lineAround(offset: number): [number, number] {
    const end = this.text.indexOf('\n', offset);
    return [this.text.lastIndexOf('\n', offset) + 1, end < 0 ? this.text.length : end];
  }
}
