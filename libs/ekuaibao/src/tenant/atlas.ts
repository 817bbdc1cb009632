import type { City } from '../api/rows.js';
import type { Entry, Match, Mention } from './directory.js';
import type { Spot } from './find-mentions.js';
import { type Listed, NameIndex } from './name-index.js';
import { fold, hasChinese, isCapitalised, pinyinOf } from './spelling.js';

const SUFFIX = /(?<=..)(?:市区|特别行政区|(?:壮族|回族|维吾尔)?自治区|地区|[省市县区盟])$/;
const GOING = /(?:(?<![过失除减])去|赴|飞|[前飞]往|\b(?:to|in|from|via|visit|visiting)\s+)$/i;
/** Cities whose names are also everyday words. */
const EVERYDAY = new Set(
  `来宾 白银 开封 日照 安康 东方 合作 朝阳 大同 中山 普洱 包头 灯塔 江山 高密 同仁 新民 光明 平安 安宁 永安 大安 长乐 万宁 和平 太平
  nice reading mobile bath split sale orange male`.split(/\s+/),
);

/** Whether the words round a name make a destination of it. */
export const isGoneTo = (before: string, after: string): boolean =>
  GOING.test(before) || /^\s*(?:出差|trip\b)/i.test(after);

const shortName = (name: string): string => name.replace(SUFFIX, '');
const everywhere = (): boolean => true;

/** The tree of cities. A city stands for its centre, the `…市区` that Ekuaibao's own documents use. */
export class Atlas {
  private readonly entries = new Map<string, Entry>();
  /** A province or a country is no destination, so its cities are offered in its place. */
  private readonly regions = new Map<string, Entry[]>();
  /** Provincial capitals, whose names are their own: 西安 is not the district of that name in 辽源. */
  private readonly capitals = new Set<string>();
  private readonly counties = new Set<string>();
  private readonly listed: Listed[] = [];
  private readonly index: NameIndex;

  constructor(roots: City[]) {
    for (const root of roots) this.add(root, []);
    this.index = new NameIndex(this.listed);
  }

  byId(id: string): Entry | undefined {
    return this.entries.get(id);
  }

  match(words: string): Match {
    const { entry, candidates } = this.index.match(words, everywhere);
    const [city, rival] = this.citiesNamed(words);
    const sure = entry ?? (city && !rival && this.capitals.has(city.id) ? city : undefined);
    if (sure && !this.regions.has(sure.id)) return { entry: sure, candidates: [sure] };
    return { candidates: [...new Set(candidates.flatMap((one) => this.regions.get(one.id) ?? one))] };
  }

  mentions(sentence: string): Mention[] {
    return this.index.mentions(sentence, everywhere, (spot) => this.isMeant(spot));
  }

  private citiesNamed(words: string): Entry[] {
    return this.index.named(words, ({ id }) => !this.counties.has(id));
  }

  /** The more a name could be something else, the more the words round it must point to a place. */
  private isMeant({ text, before, after, cutsWord }: Spot): boolean {
    const isPlainlyCity = this.citiesNamed(text).length > 0 && !EVERYDAY.has(fold(text));
    if (hasChinese(text)) return !cutsWord && (isPlainlyCity || text.length > 3 || isGoneTo(before, after));
    return [isPlainlyCity, isCapitalised(text), isGoneTo(before, after)].filter(Boolean).length >= 2;
  }

  /** Returns the entry that stands for the place, unless it is disabled. */
  private add(place: City, above: City[]): Entry[] {
    if (!place.active) return [];
    const short = shortName(place.name);
    const centre = place.children.find(
      ({ name, active }) => active && (name === `${place.name}区` || name === place.name || name === '市区'),
    );
    const own = entryOf(place, above);
    const entry = centre ? { ...entryOf(centre, [...above, place]), name: place.name } : own;
    const isCounty = above.length > 0 && !centre && /(?<!市|地)区$|[县旗]$/.test(place.name);
    // 南昌 means the city, and not 南昌县 inside it.
    const hasShortName = !above.some(({ name }) => shortName(name) === short) || !isCounty;
    if (hasShortName)
      entry.otherNames = [...new Set([short, place.enName])].filter((name) => name && name !== entry.name);

    const parent = above.at(-1)?.name;
    const prefixes = parent ? [parent, shortName(parent)] : [];
    const spellings = [
      ...(centre ? [centre.name, own.label].filter((name) => name !== '市区') : []),
      ...(hasShortName ? [pinyinOf(short)] : []),
      ...prefixes.flatMap((prefix) => [prefix + place.name, prefix + short]),
    ];
    this.listed.push({ entry, spellings: spellings.map(fold) });
    this.entries.set(own.id, own).set(entry.id, entry);
    if (/^\d\d0100$/.test(place.code)) this.capitals.add(entry.id);
    if (isCounty) this.counties.add(entry.id);

    const below = place.children
      .filter((child) => child !== centre)
      .flatMap((child) => this.add(child, [...above, place]));
    const isRegion =
      /省$|自治区$/.test(place.name) ||
      (above.length === 0 && below.length > 0 && !place.name.endsWith('市'));
    if (isRegion && !centre) this.regions.set(entry.id, below);
    return [entry];
  }
}

/** On the wire a label is the full name without a leading 中国. */
function entryOf({ id, name, fullName }: City, above: City[]): Entry {
  const parts = fullName ? fullName.split(/\s*,\s*/) : [...above.map((place) => place.name), name];
  return {
    id,
    name,
    label: parts.slice(parts[0] === '中国' && parts.length > 1 ? 1 : 0).join('/'),
    otherNames: [],
  };
}
