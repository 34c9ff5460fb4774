import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

// `vite build` makes the page; `vite build --ssr` makes the command.
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [react()],
  resolve: { alias: { '@core': fileURLToPath(new URL('src/core', import.meta.url)) } },
  // The command draws a few of its icons, and is installed without the rest.
  ssr: { noExternal: ['lucide'] },
  worker: { format: 'es' },
  build: isSsrBuild
    ? { outDir: 'dist/cli', copyPublicDir: false, rolldownOptions: { input: 'src/cli/main.ts' } }
    : { outDir: 'dist/page', chunkSizeWarningLimit: 5000, reportCompressedSize: false },
  test: { include: ['src/**/*.test.ts'], testTimeout: 60_000 },
}));
