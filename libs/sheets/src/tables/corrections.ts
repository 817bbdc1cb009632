import { AppError } from '@app/core';
import type { CellReader } from '../columns/cell-reader.js';
import { parseArea } from '../grid/area.js';
import { quoted } from '../notes.js';
import type { TableCorrection } from '../reading.contract.js';
import { type Block, blockOf } from './blocks.js';
import { followBody } from './body.js';
import { countHeaderRows } from './header.js';
import type { Merges } from './merges.js';
import { overlap, Region } from './region.js';

/** The tables that the user has marked out. What a correction does not state is found as usual. */
export function correctedBlocks(cells: CellReader, merges: Merges, corrections: TableCorrection[]): Block[] {
  const blocks: Block[] = [];
  for (const correction of corrections) {
    const block = correctedBlock(cells, merges, correction, corrections);
    const other = blocks.find(({ area }) => overlap(area, block.area))?.correction?.range;
    if (other) throw invalid(correction, `it overlaps the range ${other}`, `与区域 ${other} 重叠`);
    blocks.push(block);
  }
  return blocks;
}

function correctedBlock(
  cells: CellReader,
  merges: Merges,
  correction: TableCorrection,
  all: TableCorrection[],
): Block {
  const { range, header_rows, keep_rows = [], leave_out_rows = [], columns = {} } = correction;
  const area = parseArea(range);
  if (!area)
    throw invalid(correction, 'it must run from top left to bottom right', '区域须从左上角写到右下角');
  const isOpen = area.bottom === Infinity;
  for (const other of isOpen ? all.map((each) => parseArea(each.range)) : [])
    if (other && other.top > area.top && overlap(area, other)) area.bottom = other.top - 1;

  const region = new Region(cells, area);
  if (region.columns.length === 0) throw invalid(correction, 'it holds no values', '其中没有任何内容');
  const top = header_rows ? area.top : region.next(area.top - 1);
  const header = { top, rows: header_rows ?? countHeaderRows(region, merges, top) };
  if (header_rows && top + header_rows > region.bottom + 1)
    throw invalid(
      correction,
      `it has fewer than ${header_rows} rows for the header`,
      `行数少于 ${header_rows} 行表头`,
    );

  const stray = [...keep_rows, ...leave_out_rows].find(
    (row) => row <= top + header.rows || row > area.bottom + 1,
  );
  if (stray)
    throw invalid(
      correction,
      `row ${stray} is not among its rows below the header`,
      `第 ${stray} 行不在其表头以下的范围内`,
    );
  const kept = new Set(keep_rows);
  const torn = leave_out_rows.find((row) => kept.has(row));
  if (torn)
    throw invalid(correction, `row ${torn} is both kept and left out`, `第 ${torn} 行既要保留又要排除`);
  const letter = Object.keys(columns).find((key) => !overlap(area, parseArea(`${key}1:${key}`)!));
  if (letter) throw invalid(correction, `column ${letter} lies outside it`, `${letter} 列不在其中`);

  let body = followBody(region, merges, header, isOpen ? undefined : area.bottom);
  const lastKept = Math.max(...keep_rows) - 1;
  if (lastKept > body.bottom) body = followBody(region, merges, header, lastKept);
  return { ...blockOf(region, header, body), correction };
}

function invalid({ sheet, range }: TableCorrection, en: string, zh: string): AppError {
  return new AppError('bad_input', 'INVALID_CORRECTION', {
    en: `The range ${range} of sheet ${quoted(sheet)} cannot be used: ${en}.`,
    zh: `无法使用工作表 ${quoted(sheet)} 的区域 ${range}：${zh}。`,
  });
}
