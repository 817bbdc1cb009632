import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { Values } from '@app/sheets';
import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { encodePages } from './parquet-pages.js';

type Metadata = Parameters<typeof writeMetadata>[1];
type SchemaElement = Metadata['schema'][number];
type RowGroup = Metadata['row_groups'][number];
type PageHeader = Parameters<typeof writePageHeader>[1];

const MAGIC = Buffer.from('PAR1');
// DuckDB's own size, and the unit in which it spreads a scan over its threads.
const ROW_GROUP = 122_880;

export interface ParquetColumn {
  name: string;
  values: Values;
}

/** Uncompressed, with a dictionary for text: about the size of the same table as CSV, and quick to query. */
export function writeParquet(path: string, columns: ParquetColumn[], rows: number): void {
  const file = new ParquetFile(path);
  try {
    const groups: RowGroup[] = [];
    for (let start = 0; start < rows; start += ROW_GROUP) {
      groups.push(file.addRowGroup(columns, start, Math.min(rows, start + ROW_GROUP)));
    }
    const schema = [{ name: 'table', num_children: columns.length }, ...columns.map(schemaOf)];
    file.finish({
      version: 1,
      created_by: 'Atrium',
      schema,
      num_rows: BigInt(rows),
      row_groups: groups,
      metadata_length: 0,
    });
  } finally {
    file.close();
  }
}

function schemaOf({ name, values }: ParquetColumn): SchemaElement {
  const column = { name, repetition_type: 'OPTIONAL' } as const;
  const wallClock = { isAdjustedToUTC: false, unit: 'MICROS' } as const;
  switch (values.form) {
    case 'text':
      return { ...column, type: 'BYTE_ARRAY', converted_type: 'UTF8' };
    case 'decimal':
      if (values.scale === 0) return { ...column, type: 'INT64' };
      return { ...column, type: 'INT64', converted_type: 'DECIMAL', precision: 18, scale: values.scale };
    case 'wide':
      return {
        ...column,
        type: 'FIXED_LEN_BYTE_ARRAY',
        type_length: 16,
        converted_type: 'DECIMAL',
        precision: 38,
        scale: values.scale,
      };
    case 'float':
      return { ...column, type: 'DOUBLE' };
    case 'date':
      return { ...column, type: 'INT32', converted_type: 'DATE' };
    case 'datetime':
      return { ...column, type: 'INT64', logical_type: { type: 'TIMESTAMP', ...wallClock } };
    case 'time':
      return { ...column, type: 'INT64', logical_type: { type: 'TIME', ...wallClock } };
    case 'boolean':
      return { ...column, type: 'BOOLEAN' };
  }
}

class ParquetFile {
  private readonly descriptor: number;
  private offset = 0n;

  constructor(path: string) {
    this.descriptor = openSync(path, 'w');
    this.write(MAGIC);
  }

  addRowGroup(columns: ParquetColumn[], start: number, end: number): RowGroup {
    const first = this.offset;
    const chunks = columns.map((column) => this.addChunk(column, start, end));
    return { columns: chunks, num_rows: BigInt(end - start), total_byte_size: this.offset - first };
  }

  finish(metadata: Metadata): void {
    const footer = new ByteWriter();
    writeMetadata(footer, metadata);
    this.write(footer.getBytes(), MAGIC);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private addChunk(column: ParquetColumn, start: number, end: number): RowGroup['columns'][number] {
    const { dictionary, data } = encodePages(column.values, start, end);
    const first = this.offset;
    if (dictionary) {
      const header = { num_values: dictionary.count, encoding: 'PLAIN' } as const;
      this.addPage({ type: 'DICTIONARY_PAGE', dictionary_page_header: header }, [dictionary.body]);
    }
    const dataOffset = this.offset;
    const encoding = dictionary ? 'RLE_DICTIONARY' : 'PLAIN';
    const levels = { definition_level_encoding: 'RLE', repetition_level_encoding: 'RLE' } as const;
    this.addPage(
      { type: 'DATA_PAGE', data_page_header: { num_values: end - start, encoding, ...levels } },
      data,
    );

    return {
      file_offset: first,
      meta_data: {
        type: schemaOf(column).type!,
        encodings: ['RLE', encoding],
        path_in_schema: [column.name],
        codec: 'UNCOMPRESSED',
        num_values: BigInt(end - start),
        total_uncompressed_size: this.offset - first,
        total_compressed_size: this.offset - first,
        data_page_offset: dataOffset,
        dictionary_page_offset: dictionary && first,
      },
    };
  }

  private addPage(kind: Omit<PageHeader, `${string}_page_size`>, body: Uint8Array[]): void {
    const size = body.reduce((sum, { length }) => sum + length, 0);
    const header = new ByteWriter();
    writePageHeader(header, { ...kind, uncompressed_page_size: size, compressed_page_size: size });
    this.write(header.getBytes(), ...body);
  }

  private write(...parts: Uint8Array[]): void {
    for (const part of parts) {
      writeFileSync(this.descriptor, part);
      this.offset += BigInt(part.length);
    }
  }
}
