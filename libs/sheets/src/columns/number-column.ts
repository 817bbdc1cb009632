import { scaleOfHeader } from '@app/language';
import { CURRENCIES, Kind } from '../grid/kind.js';
import { type ColumnCells, Misfits, oncePerText } from './column-cells.js';
import { areCreditsNegative } from './credit-marks.js';
import { ExactNumbers } from './exact-numbers.js';
import { NumberShape } from './number-shapes.js';
import {
  type DecimalMark,
  isCode,
  otherMark,
  readNumber,
  shiftPoint,
  type WrittenNumber,
} from './number-text.js';
import { type Remark, remarkOn } from './remarks.js';
import { TextShapes } from './text-shapes.js';
import type { Attempt, ColumnContext } from './typed-column.js';

const YUAN = /^(¥|元|人民币|RMB|CNY)$/;
const SAMPLE_CELLS = 200;
const MAX_DIGITS = 30;

export interface NumberAttempt extends Attempt {
  /** Its text cells name several currencies or measures, so they are not one kind of number. */
  hasSeveralUnits: boolean;
}

/** Reads with the sheet's usual decimal mark, unless the other one fits more cells. */
export function numberColumn(cells: ColumnCells, { decimalMark, unit, type }: ColumnContext): NumberAttempt {
  const readWith = (mark: DecimalMark): NumberAttempt =>
    new NumberReading(cells, mark, unit).read(type === 'number');
  const usual = readWith(decimalMark);
  if (!usual.misfits.strayHasDigits) return usual;
  const other = readWith(otherMark(decimalMark));
  return other.fitting > usual.fitting ? other : usual;
}

class NumberReading {
  private readonly numbers: ExactNumbers;
  private readonly misfits = new Misfits();
  private readonly units = new Set<string>();
  /** The power of ten in the stated unit: 4 under 万元. */
  private readonly statedPower: number;
  private fitting = 0;
  private percentage: string | undefined;
  private multiplied: string | undefined;
  private sided: string | undefined;
  private negatesCredits: boolean | undefined;

  constructor(
    private readonly cells: ColumnCells,
    private readonly mark: DecimalMark,
    private readonly statedUnit: string | undefined,
  ) {
    this.numbers = new ExactNumbers(cells.length);
    this.statedPower = Math.max(0, Math.round(Math.log10(scaleOfHeader(statedUnit ?? ''))));
  }

  /** Digits such as 007 are a code, unless the column is known to hold numbers. */
  read(acceptsCodes: boolean): NumberAttempt {
    const { cells, mark } = this;
    const readText = oncePerText(cells.texts, (text) =>
      acceptsCodes && isCode(text) && text.length <= MAX_DIGITS
        ? { digits: String(BigInt(text)) }
        : (readNumber(text, mark) ?? null),
    );
    const shapes = new TextShapes(cells.texts, (shape) =>
      NumberShape.of(shape, mark, (number) => this.digitsOf(number)),
    );
    const lastOfKind = new Int32Array(256).fill(-1);
    this.readCells(lastOfKind, (at, id) => {
      const shape = shapes.ruleOf(id);
      // The first text of a shape is read in full, which also notes its unit.
      if (!shape || shape.uses++ === 0) return this.addWritten(at, readText(id));
      this.numbers.add(at, shape.value(shapes.digits), shape.decimals);
      this.fitting++;
    });

    if (lastOfKind[Kind.Percent]! >= 0)
      this.percentage ??= `${shiftPoint(cells.text(lastOfKind[Kind.Percent]!), 2)}%`;
    const isWritten = lastOfKind.some((at, kind) => at >= 0 && (kind === Kind.Text || kind > Kind.Digits));
    return this.finish(
      CURRENCIES.filter((_, index) => lastOfKind[Kind.Currency + index]! >= 0),
      isWritten,
    );
  }

  private readCells(lastOfKind: Int32Array, addText: (at: number, id: number) => void): void {
    const { cells, numbers, mark } = this;
    const { kinds, values } = cells;
    for (let at = 0; at < kinds.length; at++) {
      const kind = kinds[at]!;
      if (kind === Kind.Empty) continue;
      lastOfKind[kind] = at;
      if (kind === Kind.Text) addText(at, values[at]!);
      else if (kind < Kind.Number) this.addWritten(at, null);
      else if (kind > Kind.Digits && mark === ',') this.addWritten(at, readNumber(cells.text(at), mark));
      else {
        numbers.add(at, values[at]!, kind > Kind.Digits ? kind - Kind.Digits : 0);
        this.fitting++;
      }
    }
  }

  private addWritten(at: number, number: WrittenNumber | null | undefined): void {
    if (!number) return this.misfits.add(this.cells.text(at), this.cells.kinds[at]!);
    const { unit, power = 0 } = number;
    if (unit)
      this.units.add(YUAN.test(unit) ? ([...this.units].find((known) => YUAN.test(known)) ?? unit) : unit);
    if (number.side) this.sided ??= this.cells.text(at);
    if (power < 0) this.percentage ??= this.cells.text(at);
    if (power > 0 && power !== this.statedPower) this.multiplied ??= this.cells.text(at);
    this.numbers.addDigits(at, this.digitsOf(number));
    this.fitting++;
  }

  /** Under the header 预算（万元）, 1.5万 and 1.5 are the same amount. */
  private digitsOf({ digits, power = 0, side }: WrittenNumber): string {
    const { grid, column } = this.cells;
    const isNegated = side === 'credit' && (this.negatesCredits ??= areCreditsNegative(grid, column));
    const signed = isNegated ? `-${digits}` : digits;
    return power > 0 ? shiftPoint(signed, -this.statedPower) : signed;
  }

  private finish(shownCurrencies: string[], isWritten: boolean): NumberAttempt {
    const { values, noisy } = this.numbers.finish();
    const { fitting, misfits, percentage, statedUnit } = this;
    const ownUnit = [...this.units][0] ?? (shownCurrencies.length === 1 ? shownCurrencies[0] : undefined);
    // A column of percentages holds fractions, whatever its header or the table's unit line says.
    const holdsFractions = percentage !== undefined && (statedUnit === '%' || this.isMostlyPercentages());
    const remarks = [
      ...(isWritten ? this.markRemarks() : []),
      ...remarkOn('percentages', percentage),
      ...(holdsFractions ? remarkOn('bare_percentages', this.firstBareAboveOne()) : []),
      ...remarkOn('multipliers', this.multiplied),
      ...remarkOn(this.negatesCredits ? 'credits_negative' : 'debits_negative', this.sided),
      ...remarkOn('mixed_currencies', ...(shownCurrencies.length > 1 ? shownCurrencies : [])),
      ...remarkOn('rounded_noise', noisy),
    ];
    const unit = holdsFractions ? undefined : (statedUnit ?? ownUnit);
    return { values, unit, remarks, fitting, misfits, hasSeveralUnits: this.units.size > 1 };
  }

  private isMostlyPercentages(): boolean {
    const formatted = this.cells.kinds.reduce((count, kind) => count + Number(kind === Kind.Percent), 0);
    const sample = this.cells.sample(SAMPLE_CELLS);
    return (
      formatted * 2 > this.fitting || sample.filter((text) => /[%％‰]/.test(text)).length * 2 > sample.length
    );
  }

  /** Among percentages, a bare 8 was probably meant as 8%, and is read as 800%. */
  private firstBareAboveOne(): string | undefined {
    const { kinds, values } = this.cells;
    const at = kinds.findIndex(
      (kind, at) => kind >= Kind.Number && kind !== Kind.Percent && Math.abs(values[at]!) > 1,
    );
    return at < 0 ? undefined : this.cells.text(at);
  }

  private markRemarks(): Remark[] {
    const sample = this.cells.sample(SAMPLE_CELLS).filter((text) => readNumber(text, this.mark));
    const example = sample.find((text) => /[.,]/.test(text));
    if (this.mark === ',') return remarkOn('decimal_comma', example);
    return sample.every((text) => readNumber(text, ',')) ? remarkOn('decimal_point', example) : [];
  }
}
