/** One measured figure. With a bound, it is also a check. */
export interface Finding {
  measure: string;
  value: number;
  unit?: string;
  atLeast?: number;
  atMost?: number;
  /** What was counted, where each one is a fault. */
  faults?: string[];
}

export const figure = (measure: string, value: number, unit?: string): Finding => ({ measure, value, unit });

export const none = (measure: string, faults: string[]): Finding => ({
  measure,
  value: faults.length,
  atMost: 0,
  faults,
});

/** Guards against a trial that passes because it did nothing. */
export const some = (measure: string, value: number, atLeast = 1): Finding => ({ measure, value, atLeast });

export const isShown = ({ value, atLeast = -Infinity, atMost = Infinity }: Finding) =>
  value >= atLeast && value <= atMost;

export function percentile(values: number[], share: number) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (sorted.length - 1) * share;
  return (sorted[Math.floor(at)]! + sorted[Math.ceil(at)]!) / 2;
}

export const median = (values: number[]) => percentile(values, 0.5);
