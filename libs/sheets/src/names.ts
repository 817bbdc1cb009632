export function tableName(...parts: string[]): string {
  return `df_${parts.join('_').replace(/[^\p{L}\p{N}]/gu, '_')}`;
}

/** Adds `_2`, `_3`… until the name is free, and records it. DuckDB ignores the case of names, so this does too. */
export function uniqueName(name: string, taken: Set<string>): string {
  const used = new Set([...taken].map((other) => other.toLowerCase()));
  let unique = name;
  for (let count = 2; used.has(unique.toLowerCase()); count++) unique = `${name}_${count}`;
  taken.add(unique);
  return unique;
}
