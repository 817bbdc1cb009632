import { crc32, createInflateRaw } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { checkLimit } from '../limits.js';
import { damaged, passwordProtected } from '../refusals.js';

/** Each chunk costs a trip to the thread pool, and yauzl's own streams make one for every 16 kB. */
const CHUNK_SIZE = 512 * 1024;
const END_RECORD = { signature: 'PK\x05\x06', commentLengthAt: 20, length: 22 };

/** A zip file's parts, checked against their stated size and checksum as they are read. */
export class ZipArchive {
  private constructor(
    private readonly bytes: Buffer,
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  static async open(file: Buffer): Promise<ZipArchive> {
    const bytes = withoutTrailer(file);
    const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false });
    const entries = new Map<string, Entry>();
    for await (const entry of zip.eachEntry()) {
      if (entry.isEncrypted()) throw passwordProtected();
      entries.set(partKey(entry.fileNameRaw.toString()), entry);
    }
    const archive = new ZipArchive(bytes, zip, entries);
    checkLimit('unpackedMb', archive.megabytes(archive.names));
    return archive;
  }

  /** In lower case. */
  get names(): string[] {
    return [...this.entries.keys()];
  }

  has(name: string): boolean {
    return this.entries.has(partKey(name));
  }

  /** The size of these parts when unpacked. */
  megabytes(names: string[]): number {
    return names.reduce((size, name) => size + this.entry(name).uncompressedSize, 0) / 2 ** 20;
  }

  async *chunks(name: string): AsyncGenerator<Buffer> {
    const entry = this.entry(name);
    const { fileDataStart } = await this.zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const packed = this.bytes.subarray(fileDataStart, fileDataStart + entry.compressedSize);
    const chunks = entry.isCompressed() ? createInflateRaw({ chunkSize: CHUNK_SIZE }).end(packed) : [packed];

    let [size, checksum] = [0, 0];
    for await (const chunk of chunks as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > entry.uncompressedSize) throw damaged();
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (size !== entry.uncompressedSize || checksum !== entry.crc32) throw damaged();
  }

  async whole(name: string): Promise<Buffer> {
    const chunks: Buffer[] = [];
    for await (const chunk of this.chunks(name)) chunks.push(chunk);
    return Buffer.concat(chunks);
  }

  private entry(name: string): Entry {
    const entry = this.entries.get(partKey(name));
    if (!entry) throw damaged(new Error(`The part ${name} is missing`));
    return entry;
  }
}

/** Writers differ in case, in the kind of slash, and in whether a name starts with one. */
function partKey(name: string): string {
  return name.replaceAll('\\', '/').replace(/^\//, '').toLowerCase();
}

/** Web applications often send their page after the file. */
function withoutTrailer(bytes: Buffer): Buffer {
  const start = bytes.lastIndexOf(END_RECORD.signature);
  if (start < 0 || start + END_RECORD.length > bytes.length) throw damaged();
  return bytes.subarray(
    0,
    start + END_RECORD.length + bytes.readUInt16LE(start + END_RECORD.commentLengthAt),
  );
}
