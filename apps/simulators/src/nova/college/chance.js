/** Seeded, so that the college is the same on every run. */
export class Chance {
  constructor(state) {
    this.state = state;
  }
  /** Both ends are included. */
  between(low, high) {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return low + (this.state % (high - low + 1));
  }
  pick(items) {
    return cycle(items, this.between(0, items.length - 1));
  }
  oneIn(count) {
    return this.between(1, count) === 1;
  }
}
export function cycle(items, index) {
  return items[index % items.length];
}
export function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}
export function numbered(items, firstId = 1) {
  return items.map((item, index) => ({ id: firstId + index, ...item }));
}
export function named(...names) {
  return numbered(names.map((name) => ({ name })));
}
