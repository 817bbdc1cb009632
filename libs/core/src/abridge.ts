/** One way to make an output smaller. */
export interface Cut<Output> {
  /** How much there is to cut, such as a count of rows. */
  size(output: Output): number;
  keep(output: Output, size: number): Output;
  /** For a model: what is missing, and how to get it. */
  note(kept: number, whole: Output): string;
}

/** Makes the cuts in turn, each no deeper than it must be, until the JSON fits. `left_out` gets their notes. */
export function abridged<Output extends { left_out?: string[] }>(
  output: Output,
  maxLength: number,
  [cut, ...later]: Cut<Output>[],
): Output {
  const fits = (form: Output): boolean => JSON.stringify(form).length <= maxLength;
  if (!cut || fits(output)) return output;
  const keeping = (size: number): Output => ({
    ...cut.keep(output, size),
    left_out: [...(output.left_out ?? []), cut.note(size, output)],
  });

  let [kept, tooMuch] = [0, cut.size(output)];
  while (tooMuch - kept > 1) {
    const middle = Math.floor((kept + tooMuch) / 2);
    if (fits(keeping(middle))) kept = middle;
    else tooMuch = middle;
  }
  return abridged(tooMuch > 0 ? keeping(kept) : output, maxLength, later);
}

/** A cut that takes all of something or none of it. */
export function dropping<Output>(drop: (output: Output) => Output, note: string): Cut<Output> {
  return {
    size: (output) => Number(JSON.stringify(drop(output)) !== JSON.stringify(output)),
    keep: drop,
    note: () => note,
  };
}

/** A cut that keeps the start of the list under `key`. */
export function shortening<Key extends string, Output extends Record<Key, unknown[]>>(key: Key): Cut<Output> {
  return {
    size: (output) => output[key].length,
    keep: (output, size) => ({ ...output, [key]: output[key].slice(0, size) }),
    note: (kept, whole) => `\`${key}\` has only the first ${kept} of ${whole[key].length}.`,
  };
}
