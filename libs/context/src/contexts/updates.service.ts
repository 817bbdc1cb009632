import { AppError, type ContextItem, type ContextUpdate } from '@app/core';
import { Injectable } from '@nestjs/common';
import type { Assembly } from '../gathering/assemble.js';
import { entriesOf, isWithin, type Keys, pathOf } from '../gathering/keys.js';
import { type Order, requestFor } from '../gathering/order.js';
import { entriesFor, overlaid, type OverlayEntry, withEntry } from '../gathering/overlay.js';
import { Providers } from '../gathering/providers.service.js';
import { Scrubber } from '../gathering/scrubber.service.js';
import { invalidUpdate } from '../protocol/context-errors.js';

const MAX_DEPTH = 32;

const REFUSALS = {
  path: {
    en: 'a path is a type and a place in it, as in /code/files/a.js',
    zh: '路径应为类型加其中的位置，如 /code/files/a.js',
  },
  readOnly: { en: 'this type of context takes no updates', zh: '此类型的上下文不支持更新' },
  noValue: { en: 'a value is needed', zh: '缺少 value' },
  tooDeep: { en: `the value is nested more than ${MAX_DEPTH} deep`, zh: `value 的嵌套超过 ${MAX_DEPTH} 层` },
  absent: { en: 'the context holds nothing there', zh: '上下文中没有此项' },
  insertion: {
    en: 'a list is added to at its end, which is written -',
    zh: '只能在列表末尾添加，末尾写作 -',
  },
};

export function typeOf({ path }: ContextUpdate): string {
  const type = /^\/?([^/]+)\/./s.exec(path)?.[1];
  if (!type) throw invalidUpdate(path, REFUSALS.path);
  return type;
}

/** Has the providers check updates, and turns them into an overlay's entries. It stores nothing. */
@Injectable()
export class Updates {
  constructor(
    private readonly providers: Providers,
    private readonly scrubber: Scrubber,
  ) {}

  async toEntries(updates: ContextUpdate[], order: Order, lists: Assembly['lists']): Promise<OverlayEntry[]> {
    const entries: OverlayEntry[] = [];
    const itemsByType = new Map<string, ContextItem[]>();
    for (const update of updates) {
      const type = typeOf(update);
      const { path, forms } = await this.check(type, update, order);
      const keys = placeOf([type, ...path], update, lists);
      if (update.operation === 'remove') {
        if (!itemsByType.has(type)) itemsByType.set(type, await this.itemsOf(type, order));
        const soFar = entriesFor(type, entries.reduce(withEntry, order.overlay?.entries ?? []));
        const isThere = overlaid(itemsByType.get(type)!, soFar).some((item) =>
          isWithin(item.path, keys.slice(1)),
        );
        if (!isThere) throw invalidUpdate(update.path, REFUSALS.absent);
      }
      // Secrets are taken out now, so that they never reach the database.
      entries.push({ keys, forms: await Promise.all(forms.map((form) => this.scrubber.value(form, keys))) });
    }
    return entries;
  }

  private check(
    type: string,
    update: ContextUpdate,
    order: Order,
  ): Promise<{ path: Keys; forms: unknown[] }> {
    const provider = this.providers.named(type);
    const removes = update.operation === 'remove';
    if (!provider.updateContext) throw invalidUpdate(update.path, REFUSALS.readOnly);
    if (!removes && update.value === undefined) throw invalidUpdate(update.path, REFUSALS.noValue);
    if (isDeeperThan(MAX_DEPTH, update.value)) throw invalidUpdate(update.path, REFUSALS.tooDeep);

    const inPart = { ...update, path: update.path.replace(/^\/?[^/]+/, '') };
    return this.providers.call(provider, async (signal) => {
      const { path, renderings } = await provider.updateContext!(
        inPart,
        requestFor(type, order, signal),
      ).catch((error: unknown) => Promise.reject(blaming(update, error)));
      const forms = removes ? [] : await Promise.all(renderings.map((render) => render()));
      return {
        path,
        forms: JSON.parse(JSON.stringify(forms.filter((form) => form !== undefined))) as unknown[],
      };
    });
  }

  private itemsOf(type: string, order: Order): Promise<ContextItem[]> {
    const provider = this.providers.named(type);
    return this.providers.call(provider, (signal) => provider.getContext(requestFor(type, order, signal)));
  }
}

/** A provider says what is wrong with an update, and this adds which of the updates it is. */
function blaming({ path }: ContextUpdate, error: unknown): AppError {
  const failure = AppError.from(error);
  return ['INVALID_UPDATE', 'INVALID_INPUT'].includes(failure.code)
    ? invalidUpdate(path, failure.text)
    : failure;
}

/** A position means the entry that the caller last saw there, however many the budget left out before it. */
function placeOf(keys: Keys, { operation, path }: ContextUpdate, lists: Assembly['lists']): Keys {
  const last = keys.at(-1);
  if (last === '-' && operation !== 'add') throw invalidUpdate(path, REFUSALS.absent);
  if (typeof last !== 'number') return keys;
  if (operation === 'add') throw invalidUpdate(path, REFUSALS.insertion);
  const number = lists[pathOf(keys.slice(0, -1))]?.[last];
  if (number === undefined) throw invalidUpdate(path, REFUSALS.absent);
  return keys.with(-1, number);
}

function isDeeperThan(depth: number, value: unknown): boolean {
  return entriesOf(value).some(([, entry]) => depth === 0 || isDeeperThan(depth - 1, entry));
}
