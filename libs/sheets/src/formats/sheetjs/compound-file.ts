import { damaged } from '../../refusals.js';

/** Where the header keeps each field. */
const Header = {
  sectorShift: 0x1e,
  tableSectorCount: 0x2c,
  directory: 0x30,
  miniTable: 0x3c,
  moreTableSectors: 0x44,
  tableSectors: 0x4c,
  end: 0x200,
};
/** The same for an entry of the directory. */
const Field = { nameEnd: 0x40, left: 0x44, right: 0x48, child: 0x4c, start: 0x74, size: 0x78, end: 0x80 };

/** Streams smaller than this are stored in mini sectors, inside the root entry's own stream. */
const MINI_STREAM_BELOW = 4096;
const MINI_SECTOR_SIZE = 64;

/**
 * The streams at the top of a compound file, by their names in lower case. It is a small file system, in which a table gives each
 * sector's successor. SheetJS follows a table with a loop in it until the process dies, and so is not used here.
 */
export function compoundStreams(file: Buffer): Map<string, () => Buffer> {
  const sectorShift = file.readUInt16LE(Header.sectorShift);
  if (sectorShift !== 9 && sectorShift !== 12) throw damaged();
  const sectors = split(file, 2 ** sectorShift).slice(1);
  const table = allocationTable(file, sectors);
  const chainAt = (source: Buffer, field: number): Buffer => chain(sectors, table, source.readInt32LE(field));
  const entries = split(chainAt(file, Header.directory), Field.end);
  const [root] = entries;
  if (!root) throw damaged();

  const read = (entry: Buffer): Buffer => {
    const [start, size] = [entry.readInt32LE(Field.start), entry.readUInt32LE(Field.size)];
    // Some writers make no mini stream, however small the content.
    const isMini = size < MINI_STREAM_BELOW && root.readUInt32LE(Field.size) > 0;
    const content = isMini
      ? chain(
          split(chainAt(root, Field.start), MINI_SECTOR_SIZE),
          chainAt(file, Header.miniTable),
          start,
          size,
        )
      : chain(sectors, table, start, size);
    return content.subarray(0, size);
  };
  return new Map(topEntries(root, entries).map((entry) => [nameOf(entry), () => read(entry)]));
}

function split(bytes: Buffer, size: number): Buffer[] {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
}

/** The header lists the table's first sectors. Each further list ends with the place of the next one. */
function allocationTable(file: Buffer, sectors: Buffer[]): Buffer {
  const count = Math.min(file.readUInt32LE(Header.tableSectorCount), sectors.length);
  const places = split(file.subarray(Header.tableSectors, Header.end), 4);
  let list = sectors[file.readInt32LE(Header.moreTableSectors)];
  while (list && places.length < count) {
    places.push(...split(list.subarray(0, -4), 4));
    list = sectors[list.readInt32LE(list.length - 4)];
  }
  const parts = places.slice(0, count).map((place) => sectors[place.readInt32LE()]);
  const missing = parts.indexOf(undefined);
  return Buffer.concat(parts.slice(0, missing < 0 ? count : missing) as Buffer[]);
}

/** Follows sectors until it has `size` bytes, or else to their end. */
function chain(sectors: Buffer[], table: Buffer, start: number, size = Infinity): Buffer {
  const parts = new Set<Buffer>();
  for (let at = start, length = 0; at >= 0 && length < size; at = table.readInt32LE(at * 4)) {
    const sector = sectors[at];
    const followsCutSector = length % sectors[0]!.length > 0;
    if (!sector || parts.has(sector) || followsCutSector) throw damaged();
    parts.add(sector);
    length += sector.length;
  }
  return Buffer.concat([...parts]);
}

/** Deeper entries belong to embedded objects, which may be workbooks too. */
function topEntries(root: Buffer, entries: Buffer[]): Buffer[] {
  const found = new Set<Buffer>();
  const follow = (entry: Buffer, field: number): void => {
    const next = entries[entry.readInt32LE(field)];
    if (next) found.add(next);
  };
  follow(root, Field.child);
  for (const entry of found) {
    follow(entry, Field.left);
    follow(entry, Field.right);
  }
  return found.size > 0 ? [...found] : entries;
}

function nameOf(entry: Buffer): string {
  return entry.toString('utf16le', 0, Field.nameEnd).split('\0')[0]!.toLowerCase();
}
