import { machine, table } from '../bench/report.js';
import { type Finding, isShown } from './findings.js';

const SHOWN_FAULTS = 10;

export interface Outcome {
  name: string;
  database: string;
  findings: Finding[];
}

/** A table for each trial, with a column for each database. */
export function report(outcomes: Outcome[], seed: number) {
  const names = [...new Set(outcomes.map(({ name }) => name))];
  const sections = names.map(
    (name) => `### ${name}\n\n${tableOf(outcomes.filter((one) => one.name === name))}`,
  );
  return [...sections, `Seed ${seed}. ${machine()}.`].join('\n\n');
}

function tableOf(outcomes: Outcome[]) {
  const all = new Map(outcomes.flatMap(({ findings }) => findings).map((one) => [one.measure, one]));
  const rows = [...all].map(([measure, finding]) => [
    measure,
    boundOf(finding),
    ...outcomes.map(({ findings }) => cellOf(findings.find((one) => one.measure === measure))),
  ]);
  return table(['Measure', 'Must be', ...outcomes.map(({ database }) => database)], rows);
}

const amount = (value: number, unit = '') =>
  `${value.toLocaleString('en', { maximumFractionDigits: Math.abs(value) < 10 ? 2 : 0 })} ${unit}`.trim();

function boundOf({ atLeast, atMost, unit }: Finding) {
  if (atLeast !== undefined && atMost !== undefined) return `${atLeast} to ${amount(atMost, unit)}`;
  if (atLeast !== undefined) return `at least ${amount(atLeast, unit)}`;
  if (atMost === undefined) return '';
  return atMost === 0 ? '0' : `at most ${amount(atMost, unit)}`;
}

function cellOf(finding: Finding | undefined) {
  if (!finding) return '';
  const found = amount(finding.value, finding.unit);
  return isShown(finding) ? found : `**${found}: not met**`;
}

export function describeFaults(findings: Finding[]) {
  return findings
    .filter((finding) => !isShown(finding))
    .flatMap(({ measure, value, faults = [] }) => [
      `  Not shown. ${measure}: ${value}`,
      ...[...new Set(faults)].slice(0, SHOWN_FAULTS).map((fault) => `    ${fault}`),
    ]);
}
