import { Injectable } from '@nestjs/common';
import { ifRefused } from '../api/failures.js';
import { LookupsApi } from '../api/lookups.client.js';
import type { Item, Rates } from '../api/rows.js';
import { Cities } from './cities.service.js';
import { Copies, type Lookup } from './copies.service.js';
import type { Currency, Directory, Employee, Entry } from './directory.js';
import { ENUMS } from './enums.js';
import { type Listing, listItems, listPayees, listStaff } from './listing.js';
import { type IsOffered, NameIndex } from './name-index.js';
import { currencyAt, YUAN } from './rates.js';
import { everyField } from './read-fields.js';
import type { Source, Template } from './template.js';
import { type MaySee, sightOf } from './visibility.js';

/** A directory as it is cached, with what is built from it once. */
interface Book {
  listings: Map<string, Listing>;
  index: NameIndex;
}

interface OpenBook extends Book {
  isVisible: IsOffered;
  isOffered: IsOffered;
}

const MOST_LISTED = 200;

@Injectable()
export class Directories {
  private readonly books = new WeakMap<Listing[], Book>();
  private readonly departments: Lookup<Listing[]> = this.lookup({ of: 'department' }, '');
  private readonly rates: Lookup<Rates[]> = {
    key: 'rates',
    load: () => this.api.rates().catch(ifRefused([])),
  };

  constructor(
    private readonly api: LookupsApi,
    private readonly copies: Copies,
    private readonly cities: Cities,
  ) {}

  for(employee: Employee): Directory {
    return {
      match: async (source, words) => {
        if (source.of === 'city') return this.cities.match(words);
        const { index, listings, isOffered } = await this.open(source, employee);
        const byId = listings.get(words)?.entry;
        const isId = byId && isOffered(byId) && index.named(words, isOffered).length === 0;
        return isId ? { entry: byId, candidates: [byId] } : index.match(words, isOffered);
      },
      mentions: async (source, sentence) => {
        if (source.of === 'city') return this.cities.mentions(sentence);
        const { index, isVisible } = await this.open(source, employee);
        return index.mentions(sentence, isVisible);
      },
      byId: async (source, id) => {
        if (source.of === 'city') return this.cities.byId(id);
        const { listings, isOffered } = await this.open(source, employee);
        const entry = listings.get(id)?.entry;
        return entry && isOffered(entry) ? entry : undefined;
      },
      all: async (source) => {
        if (source.of === 'city') return undefined;
        const { listings, isOffered } = await this.open(source, employee);
        const entries = [...listings.values()].map(({ entry }) => entry).filter(isOffered);
        return entries.length > MOST_LISTED ? undefined : entries;
      },
      currency: (code) => this.currency(code),
    };
  }

  /** What an id on one of the employee's documents stands for, even if it can no longer be chosen. */
  async entryOn(employee: Employee, source: Source, id: string): Promise<Entry | undefined> {
    if (source.of === 'city') return this.cities.byId(id);
    return (await this.open(source, employee)).listings.get(id)?.entry;
  }

  async sightOf(employee: Employee): Promise<MaySee> {
    return sightOf(employee, await this.copies.value(this.departments));
  }

  /** Stores a first copy of what the templates refer to, so that an outage does not stop a draft. */
  async keepFor(templates: Template[]): Promise<void> {
    const lookups = sharedSources(templates).map((source) => this.shared(source));
    // One that fails is reported when a request needs it.
    await Promise.allSettled([this.rates, ...lookups].map((lookup) => this.copies.keep(lookup)));
  }

  /** How many rows a directory has in Ekuaibao just now. */
  async count(source: Source): Promise<number> {
    return (await this.shared(source).load()).length;
  }

  private shared(source: Source): Lookup<unknown[]> {
    return source.of === 'city' ? this.cities.whole : this.lookup(source, '');
  }

  private async currency(code: string): Promise<Currency | undefined> {
    return code === YUAN.code ? YUAN : currencyAt(await this.copies.value(this.rates), code, Date.now());
  }

  private async open(source: Source, employee: Employee): Promise<OpenBook> {
    const [rows, maySee] = await Promise.all([
      this.copies.value(this.lookup(source, employee.id)),
      this.sightOf(employee),
    ]);
    const book = this.books.get(rows) ?? {
      listings: new Map(rows.map((listing) => [listing.entry.id, listing])),
      index: new NameIndex(rows, source.of === 'staff' || source.of === 'payee'),
    };
    this.books.set(rows, book);
    const isVisible: IsOffered = ({ id }) => maySee(book.listings.get(id)!.visibility);
    return {
      ...book,
      isVisible,
      isOffered: (entry) => isVisible(entry) && book.listings.get(entry.id)!.active,
    };
  }

  private lookup(source: Source, staffId: string): Lookup<Listing[]> {
    const name = 'name' in source ? source.name : source.of === 'requisition' ? staffId : '';
    return { key: `${source.of}:${name}`, load: () => this.read(source.of, name) };
  }

  private async read(of: Source['of'], name: string): Promise<Listing[]> {
    switch (of) {
      case 'department':
        return listItems(await this.api.departments(), { hasRoot: true });
      case 'staff':
        return listStaff(...(await Promise.all([this.api.staff(), this.copies.value(this.departments)])));
      case 'archive':
        return listItems(await this.archiveItems(name));
      case 'payee':
        return listPayees(await this.api.payees());
      case 'object':
        return listItems(await this.api.objects(name));
      case 'requisition':
        return listItems(await this.api.openRequisitions(name));
      default:
        return (ENUMS.get(name) ?? []).map((entry) => ({ entry, active: true }));
    }
  }

  /** An archive keeps its first name in its id, whatever it is renamed to. */
  private async archiveItems(name: string): Promise<Item[]> {
    const archives = await this.copies.value({ key: 'archives', load: () => this.api.archives() });
    const archive =
      archives.find(({ id }) => id === name || id.slice(id.indexOf(':') + 1) === name) ??
      archives.find((one) => one.name === name);
    return archive ? this.api.archiveItems(archive.id) : [];
  }
}

/** The directories that the templates refer to, but for those of which each employee has their own. */
export function sharedSources(templates: Pick<Template, 'fields'>[]): Source[] {
  const sources = everyField(templates.flatMap(({ fields }) => fields)).flatMap((field) =>
    field.kind === 'reference' && field.source.of !== 'requisition' ? [field.source] : [],
  );
  return [...new Map(sources.map((source) => [JSON.stringify(source), source])).values()];
}
