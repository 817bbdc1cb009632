import { Flex } from '@mantine/core';
import { lazy, type ReactNode, Suspense } from 'react';
import type { Sheet } from './use-sheet.js';

const SheetPanel = lazy(async () => ({ default: (await import('./sheet-panel.js')).SheetPanel }));

/** The chat, and the sheet while it is open. */
export function WithSheet({ sheet, children }: { sheet: Sheet; children: ReactNode }): ReactNode {
  return (
    <Flex flex={1} mih={0}>
      <Flex direction="column" flex={1} miw={0} style={{ overflowY: 'auto' }}>
        {children}
      </Flex>
      <Suspense>{sheet.isOpen && <SheetPanel sheet={sheet} />}</Suspense>
    </Flex>
  );
}
