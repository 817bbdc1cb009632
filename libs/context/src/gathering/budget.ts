import type { ContextItem } from '@app/core';
import { countTokens, fitTokens } from '@app/llm';
import { assemble, type Assembly } from './assemble.js';
import { countJson } from './count-json.js';
import type { Keys } from './keys.js';
import type { Piece } from './pieces.service.js';

/** After so many items in a row that do not fit, the rest are not rendered. */
const PATIENCE = { withRoom: 200, nearlyFull: 8 };
const LITTLE_ROOM = 100;

/** One provider's items, the most wanted first. */
export interface Part {
  type: string;
  items: ContextItem[];
  /** The item's rendering number `level`. It may give nothing if that is plainly over `room`. */
  render(item: ContextItem, level: number, room: number): Promise<Piece | undefined>;
}

type Choice = Piece & { level: number };

export interface Fitted extends Assembly {
  tokenCount: number;
  /** Which rendering is shown of each item that is. */
  levels: Map<ContextItem, number>;
}

/** Chooses by each piece's own count, and then counts the whole, since tokens merge where pieces meet. */
export async function fitToBudget(parts: Part[], maxTokens: number): Promise<Fitted> {
  const budget = new Budget(maxTokens);
  await budget.admitNamed(parts);
  await budget.share(parts);

  const { form, tokens } = fitTokens(fewerAndFewer([...budget.chosen]), maxTokens, ({ context }) =>
    countJson(JSON.stringify(context)),
  );
  return { ...form, tokenCount: tokens };
}

function* fewerAndFewer(chosen: [ContextItem, Choice][]): Generator<Omit<Fitted, 'tokenCount'>> {
  for (let dropped = 0; ; dropped = dropped * 2 + 1) {
    const kept = chosen.slice(0, Math.max(0, chosen.length - dropped));
    const levels = new Map(kept.map(([item, { level }]) => [item, level]));
    yield { ...assemble(kept.map(([, choice]) => choice)), levels };
    if (kept.length === 0) return;
  }
}

class Budget {
  readonly chosen = new Map<ContextItem, Choice>();
  /** The objects and lists whose names and brackets are paid for. */
  private readonly opened = new Set<string>();

  constructor(private room: number) {}

  /** Each gets its shortest form before any gets a fuller one. */
  async admitNamed(parts: Part[]): Promise<void> {
    const named = parts.flatMap((part) =>
      part.items.filter((item) => item.named).map((item) => ({ part, item })),
    );
    for (const { part, item } of named) await this.choose(part, item, levelsOf(item).reverse(), this.room);
    await this.improve(named, 0);
  }

  /** Equal shares, the most modest part first, so that what one does not need goes to the others. */
  async share(parts: Part[]): Promise<void> {
    const wishes: { part: Part; tokens: number }[] = [];
    for (const part of parts) wishes.push({ part, tokens: parts.length > 1 ? await this.wishOf(part) : 0 });
    wishes.sort((a, b) => a.tokens - b.tokens);
    for (const [index, { part }] of wishes.entries())
      await this.fill(part, this.room / (wishes.length - index));
    for (const { part } of wishes.slice(0, -1)) await this.fill(part, this.room);
  }

  /** What the part would take in full, counted no further than there is room. */
  private async wishOf(part: Part): Promise<number> {
    let tokens = 0;
    for (const item of part.items) {
      if (tokens > this.room) break;
      if (!this.chosen.has(item)) tokens += (await part.render(item, 0, this.room))?.tokens ?? this.room + 1;
    }
    return tokens;
  }

  /** Full forms may take half of the share. Shorter ones get the rest, and are made full if room is left over. */
  private async fill(part: Part, share: number): Promise<void> {
    const reserved = this.room - share;
    const nearlyFull = Math.max(share / 10, LITTLE_ROOM);
    let [misses, forFullForms] = [0, share / 2];
    for (const item of part.items) {
      const left = this.room - reserved;
      if (misses >= (left > nearlyFull ? PATIENCE.withRoom : PATIENCE.nearlyFull)) break;
      if (this.chosen.has(item)) continue;
      if (await this.choose(part, item, [0], Math.min(left, forFullForms)))
        forFullForms -= this.chosen.get(item)!.tokens;
      else await this.choose(part, item, [...levelsOf(item).slice(1), 0], left);
      misses = this.chosen.has(item) ? 0 : misses + 1;
    }
    const shown = part.items.filter((item) => this.chosen.has(item)).map((item) => ({ part, item }));
    await this.improve(shown, reserved);
  }

  /** In rounds of one step each, so that one item's body does not cost another its outline. */
  private async improve(candidates: { part: Part; item: ContextItem }[], reserved: number): Promise<void> {
    const improved: typeof candidates = [];
    for (const { part, item } of candidates) {
      const fuller = levelsOf(item).slice(0, this.chosen.get(item)?.level ?? 0);
      if (await this.choose(part, item, fuller.reverse(), this.room - reserved))
        improved.push({ part, item });
    }
    if (improved.length > 0) await this.improve(improved, reserved);
  }

  /** Shows the item at the first of `levels` that adds no more than `limit`. */
  private async choose(part: Part, item: ContextItem, levels: number[], limit: number): Promise<boolean> {
    const paid = this.chosen.get(item)?.tokens ?? 0;
    if (limit + paid <= 0) return false;
    for (const level of levels) {
      const piece = await part.render(item, level, limit + paid);
      if (!piece) continue;
      const unopened = containersOf(piece.keys).filter(({ id }) => !this.opened.has(id));
      const cost = unopened.reduce((sum, { key }) => sum + countTokens(`"${key}":{}`), piece.tokens - paid);
      if (cost > limit) continue;
      for (const { id } of unopened) this.opened.add(id);
      this.chosen.set(item, { ...piece, level });
      this.room -= cost;
      return true;
    }
    return false;
  }
}

function levelsOf({ renderings }: ContextItem): number[] {
  return [...renderings.keys()];
}

function containersOf(keys: Keys): { id: string; key: Keys[number] }[] {
  return keys.slice(0, -1).map((key, index) => ({ key, id: JSON.stringify(keys.slice(0, index + 1)) }));
}
