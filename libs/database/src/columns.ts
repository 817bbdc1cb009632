import { Column, DefaultNamingStrategy } from 'typeorm';

/** Epoch milliseconds: the two databases share no date type. PostgreSQL returns a bigint as a string. */
export function TimeColumn(options: { nullable?: boolean } = {}): PropertyDecorator {
  return Column('bigint', {
    ...options,
    transformer: {
      to: (time: unknown) => time,
      from: (time: string | number | null) => (time === null ? null : Number(time)),
    },
  });
}

export class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(property: string): string {
    return property.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  }
}
