import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { crc32, createDeflateRaw } from 'node:zlib';
import { Readable } from 'node:stream';

export type Content = Iterable<string> | AsyncIterable<string>;

const VERSION = 20;
const SIZES_FOLLOW = 0x08;
const DEFLATED = 8;
const FIRST_OF_JANUARY_1980 = 0x21;

/** Writes a ZIP archive as its content comes, which SheetJS cannot. The whole must stay under 4 GB. */
export function writeZip(path: string, entries: Record<string, Content>): Promise<void> {
  return pipeline(zipArchive(entries), createWriteStream(path));
}

export async function* zipArchive(entries: Record<string, Content>): AsyncGenerator<Buffer> {
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, content] of Object.entries(entries)) {
    const name = Buffer.from(path);
    const format = shorts(VERSION, SIZES_FOLLOW, DEFLATED, 0, FIRST_OF_JANUARY_1980);
    const header = Buffer.concat([longs(0x04034b50), format, longs(0, 0, 0), shorts(name.length, 0), name]);
    yield header;

    let [checksum, size, packed] = [0, 0, 0];
    const measured = Readable.from(content).map((text: string) => {
      const bytes = Buffer.from(text);
      checksum = crc32(bytes, checksum);
      size += bytes.length;
      return bytes;
    });
    for await (const bytes of measured.compose<Readable>(
      createDeflateRaw({ level: 3 }),
    ) as AsyncIterable<Buffer>) {
      packed += bytes.length;
      yield bytes;
    }
    const sizes = longs(checksum, packed, size);
    const trailer = Buffer.concat([longs(0x08074b50), sizes]);
    yield trailer;

    directory.push(
      Buffer.concat([
        longs(0x02014b50),
        shorts(VERSION),
        format,
        sizes,
        shorts(name.length, 0, 0, 0, 0),
        longs(0, offset),
        name,
      ]),
    );
    offset += header.length + packed + trailer.length;
  }
  const listing = Buffer.concat(directory);
  yield Buffer.concat([
    listing,
    longs(0x06054b50),
    shorts(0, 0, directory.length, directory.length),
    longs(listing.length, offset),
    shorts(0),
  ]);
}

function littleEndian(width: number, values: number[]): Buffer {
  const bytes = Buffer.alloc(width * values.length);
  values.forEach((value, at) => bytes.writeUIntLE(value, at * width, width));
  return bytes;
}

const shorts = (...values: number[]): Buffer => littleEndian(2, values);
const longs = (...values: number[]): Buffer => littleEndian(4, values);
