import { clip } from '@app/core';

/** The first seven stay apart under each kind of colour blindness. Lines and points also differ by their marks. */
const PALETTE = [
  '#1f7fb8',
  '#e69f00',
  '#009e73',
  '#cc79a7',
  '#56b4e9',
  '#d55e00',
  '#d9cb3a',
  '#6f5bb5',
  '#8c613c',
  '#7fd1b9',
  '#a8325e',
  '#5f7a1f',
];
const SYMBOLS = ['circle', 'square', 'diamond', 'triangle-up', 'cross', 'x', 'triangle-down', 'star'];

export const COLORS = { rise: '#009e73', fall: '#d55e00', total: '#1f7fb8', other: '#9aa1a9' };
/** See-through, so that it suits a light page and a dark one. */
export const RULE = 'rgba(128, 136, 146, 0.22)';

const LINE_WIDTH = 18;

export const colorAt = (at: number): string => PALETTE[at % PALETTE.length]!;
export const symbolAt = (at: number): string => SYMBOLS[at % SYMBOLS.length]!;

/** Plotly reads tags and links in any text. */
export function plain(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** In Latin letters, of which a Chinese character takes two. */
export const widthOf = (text: string): number => text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0);

/** At most two short lines. Hovering shows the whole. */
export function wrapped(label: string): string {
  if (widthOf(label) <= LINE_WIDTH) return plain(label);
  const length = Math.floor((LINE_WIDTH * label.length) / widthOf(label));
  const head = clip(label, length, '').replace(/(?<=.{6}) \S*$/, '');
  const rest = [...label.slice(head.length).trim()];
  // Long names, such as those of a firm's branches, tend to differ at their ends.
  const tail = rest.length > length ? `…${rest.slice(1 - length).join('')}` : rest.join('');
  return `${plain(head)}<br>${plain(tail)}`;
}

export const PERCENT_TICKS = { tickformat: ',.2~%' };

export function valueAxis(title: string | undefined, isPercentage = false): object {
  return {
    ...(isPercentage && PERCENT_TICKS),
    title: { text: plain(title ?? ''), standoff: 10 },
    automargin: true,
    exponentformat: 'none',
    separatethousands: true,
    gridcolor: RULE,
    zerolinecolor: 'rgba(128, 136, 146, 0.6)',
  };
}

export function labelAxis(title: string | undefined, labels: string[]): object {
  const long = labels.filter((label) => widthOf(label) > LINE_WIDTH);
  return {
    title: { text: plain(title ?? ''), standoff: 10 },
    type: 'category',
    automargin: true,
    showgrid: false,
    ticklabelstandoff: 4,
    autotickangles: labels.join('').length > 70 ? [-45, -90] : [0, -45, -90],
    ...(labels.length > 31 && { nticks: 12 }),
    labelalias: Object.fromEntries(long.map((label) => [plain(label), wrapped(label)])),
  };
}

export function frame(title: string, note: string): object {
  return {
    title: { text: plain(title), subtitle: { text: plain(note) }, x: 0, xref: 'paper' },
    height: 380,
    margin: { t: 80, r: 16, b: 16, l: 16 },
    font: {
      family: 'system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif',
      size: 12,
      color: '#424a53',
    },
    paper_bgcolor: '#ffffff',
    plot_bgcolor: 'rgba(0, 0, 0, 0)',
    legend: {
      orientation: 'h',
      x: 0,
      y: 0,
      yref: 'container',
      yanchor: 'bottom',
      maxheight: 0.4,
      itemsizing: 'constant',
    },
    hoverlabel: { namelength: -1 },
  };
}
