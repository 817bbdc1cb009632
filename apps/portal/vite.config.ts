import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: '../../dist/apps/portal',
    emptyOutDir: true,
    // The content security policy takes no font from a data URI.
    assetsInlineLimit: 0,
    // About 250 kB once gzipped, which is what the first screen may weigh.
    chunkSizeWarningLimit: 800,
  },
});
