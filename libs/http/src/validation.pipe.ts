import { parseInput } from '@app/core';
import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { z } from 'zod';

/** Checks each parameter that has a `schema`, with errors in the user's language. */
export class ValidationPipe implements PipeTransform {
  transform(value: unknown, { schema, data: name, type }: ArgumentMetadata): unknown {
    if (!(schema instanceof z.ZodType)) return value;
    // Wrapped in an object, so that an error names the parameter.
    if (name) return parseInput(z.object({ [name]: schema }), { [name]: value })[name];
    return parseInput(schema, type === 'body' ? (value ?? {}) : value);
  }
}
