import { useEffect, useState } from 'react';
import { focusHeading } from './focus-heading.js';

/** For an overlay that is open as long as it is rendered. Mantine gives the focus back only when `opened` changes. */
export function useFocusReturn(): void {
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  useEffect(
    () => () => {
      opener?.focus();
      // The opener is gone if the overlay has deleted its row.
      if (document.activeElement === document.body) focusHeading();
    },
    [opener],
  );
}
