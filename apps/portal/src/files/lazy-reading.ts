import { lazy } from 'react';

// The first screen can do without the grid and its editor.
export const PageReading = lazy(async () => ({
  default: (await import('../reading/reading-views.js')).PageReading,
}));
export const DialogReading = lazy(async () => ({
  default: (await import('../reading/reading-views.js')).DialogReading,
}));
