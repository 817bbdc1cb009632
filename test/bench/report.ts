import { readFileSync, statSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { basename } from 'node:path';
import type { Cost } from './measure.js';
import { inProject } from '../support/project.js';
import type { Figure } from './works.js';

export interface Measured {
  name: string;
  path: string;
  costs: Cost[];
}

export interface Outcome extends Omit<Figure, 'entries' | 'value'> {
  reached: number;
}

/** The median of the times, and the highest of the peaks. */
export function typical(costs: Cost[]): Cost {
  const all = (key: keyof Cost) => costs.flatMap((cost) => cost[key] ?? []).sort((a, b) => a - b);
  const median = (sorted: number[]) => (sorted[sorted.length >> 1]! + sorted[(sorted.length - 1) >> 1]!) / 2;
  return { wall: median(all('wall')), cpu: median(all('cpu')), peakMb: all('peakMb').at(-1) };
}

export function isMet({ reached, atLeast = 0, atMost = Infinity }: Outcome) {
  return reached >= atLeast && reached <= atMost;
}

export function report(outcomes: Outcome[], measured: Measured[]) {
  return [
    table(['Figure', 'Measured', 'Target', 'Result'], outcomes.map(outcomeRow)),
    measured.length > 0 &&
      table(['File', 'MB', 'Reader', 'Runs', 'Wall s', 'Range', 'CPU s', 'Peak MB'], measured.map(costRow)),
    setting(),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function outcomeRow(outcome: Outcome) {
  const { title, reached, unit, atLeast, atMost } = outcome;
  const target = atLeast ? `at least ${atLeast}${unit}` : atMost ? `at most ${atMost}${unit}` : '';
  const result = isMet(outcome) ? 'met' : '**not met**';
  return [title, fixed(reached, reached < 100 ? 2 : 0) + unit, target, target && result];
}

function costRow({ name, path, costs }: Measured) {
  const { wall, cpu, peakMb } = typical(costs);
  const walls = costs.map((cost) => cost.wall);
  const range = `${fixed(Math.min(...walls))}–${fixed(Math.max(...walls))}`;
  const file = [basename(path), path && fixed(statSync(path).size / 1e6, 1)];
  return [...file, name, String(costs.length), fixed(wall), range, fixed(cpu), fixed(peakMb, 0)];
}

function fixed(value: number | undefined, decimals = 2) {
  return value ? value.toFixed(decimals) : '';
}

export function table(header: string[], rows: string[][]) {
  const widths = header.map((title, at) => Math.max(3, title.length, ...rows.map((row) => row[at]!.length)));
  return [header, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((cells) => `| ${cells.map((cell, at) => cell.padEnd(widths[at]!)).join(' | ')} |`)
    .join('\n');
}

export function machine() {
  const memory = `${fixed(totalmem() / 2 ** 30, 0)} GB`;
  return `${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory}, Node ${process.versions.node}`;
}

function setting() {
  const peers = readFileSync(inProject('test/bench/requirements.txt'), 'utf8').trim().split('\n');
  return `${machine()}; ${peers.join(', ').replaceAll('==', ' ')}.`;
}
