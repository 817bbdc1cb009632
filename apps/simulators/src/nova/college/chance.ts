/** Seeded, so that the college is the same on every run. */
export class Chance {
  constructor(private state: number) {}

  /** Both ends are included. */
  between(low: number, high: number): number {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return low + (this.state % (high - low + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return cycle(items, this.between(0, items.length - 1));
  }

  oneIn(count: number): boolean {
    return this.between(1, count) === 1;
  }
}

export function cycle<Item>(items: readonly Item[], index: number): Item {
  return items[index % items.length] as Item;
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function numbered<Item>(items: Item[], firstId = 1): (Item & { id: number })[] {
  return items.map((item, index) => ({ id: firstId + index, ...item }));
}

export function named(...names: string[]): { id: number; name: string }[] {
  return numbered(names.map((name) => ({ name })));
}
