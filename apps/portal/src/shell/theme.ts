import { createTheme, type CSSVariablesResolver } from '@mantine/core';

export const theme = createTheme({
  primaryColor: 'teal',
  primaryShade: 7,
  colors: {
    teal: [
      '#effaf8',
      '#d5f2ed',
      '#ade4db',
      '#7ad0c4',
      '#4db6aa',
      '#2a9a8f',
      '#17867c',
      '#0f766e',
      '#115e59',
      '#134e4a',
    ],
  },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  fontFamily:
    'system-ui, -apple-system, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif',
  headings: { fontWeight: '600' },
  components: {
    Button: { defaultProps: { fw: 500 } },
    // The placeholder is a child that a menu's role does not allow.
    Menu: { defaultProps: { withInitialFocusPlaceholder: false } },
    Modal: { styles: { title: { fontWeight: 600, lineHeight: 1.35, overflowWrap: 'anywhere' } } },
  },
});

/** Mantine's dimmed text and placeholders are too faint to meet WCAG AA. */
export const colors: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-text': '#1f2328',
    '--mantine-color-dimmed': '#626a73',
    '--mantine-color-placeholder': '#6e767f',
    '--atrium-surface': '#f6f7f8',
    '--atrium-raised': '#e9ecee',
    '--atrium-line': '#e1e4e8',
    '--atrium-caution': '#9a5b00',
    '--atrium-header-row': '#d5f2ed',
    '--atrium-total-row': '#fff3d1',
    '--atrium-left-out-row': '#fdeaea',
  },
  dark: {
    '--mantine-color-text': '#e3e3e3',
    '--mantine-color-dimmed': '#a3a3a3',
    '--mantine-color-placeholder': '#9a9a9a',
    '--mantine-color-red-light': '#452627',
    '--mantine-color-yellow-light': '#43391a',
    '--atrium-surface': '#1c1c1c',
    '--atrium-raised': '#333333',
    '--atrium-line': '#3b3b3b',
    '--atrium-caution': '#f0b454',
    '--atrium-header-row': '#173f3c',
    '--atrium-total-row': '#43391a',
    '--atrium-left-out-row': '#452627',
  },
});
