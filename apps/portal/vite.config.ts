import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: '../../dist/apps/portal',
    emptyOutDir: true,
    // The content security policy lets no script fetch a data: address.
    assetsInlineLimit: 0,
  },
});
