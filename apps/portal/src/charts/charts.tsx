import type { Chart } from '@app/analyst/charts.contract.js';
import { Image, Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Plot } from './plot.js';

export function Charts({ charts }: { charts: Chart[] }): ReactNode {
  return charts.map(({ title, note, figure, image }, at) => (
    <Paper key={at} component="figure" withBorder m={0} p="sm" style={{ isolation: 'isolate' }}>
      <figcaption>
        <Text fw={600} size="sm" style={{ overflowWrap: 'anywhere' }}>
          {title}
        </Text>
        {note && (
          <Text size="xs" c="dimmed">
            {note}
          </Text>
        )}
      </figcaption>
      {figure ? <Plot figure={figure} /> : <Image src={image} alt={title} mt="xs" radius="sm" bg="white" />}
    </Paper>
  ));
}
