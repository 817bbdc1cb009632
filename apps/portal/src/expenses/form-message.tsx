import type { Form } from '@app/core/form.contract.js';
import { Alert, Text } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

/** A message lists the fields for clients that show only text. That list is left out here, and the warnings after it stand out. */
export function FormMessage({ form: { message, fields } }: { form: Form }): ReactNode {
  const lines = message.split('\n');
  const isListed = (line: string): boolean => fields.some(({ title }) => line.startsWith(`- ${title}`));
  const listStart = lines.some(isListed) ? lines.findIndex(isListed) : lines.length;
  const warnings = lines.slice(listStart).filter((line) => !isListed(line));

  return (
    <>
      <Text fw={600} style={{ whiteSpace: 'pre-wrap' }}>
        {lines.slice(0, listStart).join('\n')}
      </Text>
      {warnings.length > 0 && (
        <Alert color="yellow" p="sm" icon={<TriangleAlert />} style={{ whiteSpace: 'pre-wrap' }}>
          {warnings.join('\n')}
        </Alert>
      )}
    </>
  );
}
