import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: '../../dist/apps/portal',
    emptyOutDir: true,
    // About 250 kB once gzipped, which is what the first screen may weigh.
    chunkSizeWarningLimit: 800,
  },
});
