import { useHotkeys } from '@mantine/hooks';
import { useLocation, useNavigate } from 'react-router';
import { ASSISTANTS } from './assistants.js';

export const SHORTCUTS = { search: 'mod+K', startNew: 'mod+shift+O' };

const MOD = /Mac|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

/** A shortcut's keys, as they are printed on this keyboard. */
export function keysOf(shortcut: string): string[] {
  return shortcut.replace('mod', MOD).replace('shift', 'Shift').split('+');
}

export function useShortcuts(): void {
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const { home } = Object.values(ASSISTANTS).findLast((one) => pathname.startsWith(one.home))!;
  useHotkeys(
    [
      [SHORTCUTS.search, () => void navigate('/history')],
      [SHORTCUTS.startNew, () => void navigate(home)],
    ],
    // They work in text boxes too, where the focus mostly is.
    [],
  );
}
