import { Badge } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { openFormsQuery } from './open-forms-query.js';

export function OpenFormsCount(): ReactNode {
  const { data: forms = [] } = useQuery(openFormsQuery);
  return (
    forms.length > 0 && (
      <Badge component="span" size="sm" ms="auto">
        {forms.length}
      </Badge>
    )
  );
}
