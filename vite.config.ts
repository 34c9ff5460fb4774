import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import type { HtmlTagDescriptor } from 'vite';
import { defineConfig, type Plugin } from 'vitest/config';

// In the page and not in a header, so that it holds on any static host and leaves the worker files free to run Ajv,
// which compiles with `eval`. Monaco needs the inline styles.
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [{ tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY } }],
};

/** The entry only starts ELK, and then imports the page. Named in the HTML, the page is fetched alongside it. */
const preloadPage: Plugin = {
  name: 'preload-page',
  apply: 'build',
  transformIndexHtml(_, { chunk, bundle = {} }) {
    const scripts = new Set(chunk?.dynamicImports);
    const styles: string[] = [];
    for (const path of scripts) {
      const script = bundle[path];
      if (script?.type !== 'chunk') continue;
      for (const imported of script.imports) if (imported !== chunk?.fileName) scripts.add(imported);
      styles.push(...(script.viteMetadata?.importedCss ?? []));
    }
    const link = (rel: string, path: string): HtmlTagDescriptor => ({
      tag: 'link',
      attrs: { rel, crossorigin: true, href: `./${path}` },
      injectTo: 'head',
    });
    return [
      ...[...scripts].map((path) => link('modulepreload', path)),
      ...styles.map((path) => link('stylesheet', path)),
    ];
  },
};

/** Lists what the page loads late, so that it can fetch all of it while it is idle. Other alphabets' fonts can wait. */
const lateFiles: Plugin = {
  name: 'late-files',
  apply: (_, { command, isSsrBuild }) => command === 'build' && !isSsrBuild,
  enforce: 'post',
  generateBundle(_, bundle) {
    const paths = Object.keys(bundle).filter((path) => /\.(js|css|ttf)$|-latin-wght/.test(path));
    this.emitFile({ type: 'asset', fileName: 'late-files.json', source: JSON.stringify(paths) });
  },
};

/** Lucide gives each stroke of an icon a random key for React, which does not compress. A number does as well. */
const numberedStrokes: Plugin = {
  name: 'numbered-strokes',
  apply: 'build',
  transform: {
    filter: { id: /lucide-react[\\/]dist[\\/]esm[\\/]icons[\\/]/ },
    handler(code) {
      let count = 0;
      return code.replaceAll(/\bkey: "\w+"/g, () => `key: ${count++}`);
    },
  },
};

/** Importing a module of the core does nothing, so whatever of it a script does not use can be left out. */
const treeshake = {
  moduleSideEffects: [{ test: /[\\/]src[\\/]core[\\/]/, sideEffects: false }],
  // Radix passes every function to `__name`, which would keep the unused ones too.
  manualPureFunctions: ['memoizeWeak', 'memoizeLatest', '__name'],
};

/** The licences of bundled libraries ask that their notices go with each copy. */
const license = { fileName: 'licenses.md' };

/** The unit tests that replace a module or a global, and so need a process each. */
const ISOLATED = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .map((path) => `src/${path.replaceAll('\\', '/')}`)
  .filter((path) => path.endsWith('.test.ts') && /\bvi\.(mock|stubGlobal)\(/.test(readFileSync(path, 'utf8')));

// `vite build` makes the page; `vite build --ssr` makes the command.
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [react(), contentSecurityPolicy, preloadPage, lateFiles, numberedStrokes],
  resolve: { alias: { '@core': fileURLToPath(new URL('src/core', import.meta.url)) } },
  // Finding and loading its libraries file by file took a quarter of the command's start. Only ELK, which is loaded on
  // demand, and `open`, which brings a script of its own, are installed beside it.
  ssr: isSsrBuild ? { noExternal: true, external: ['open'] } : {},
  worker: { format: 'es', rolldownOptions: { treeshake } },
  build: isSsrBuild
    ? { outDir: 'dist/cli', license, copyPublicDir: false, rolldownOptions: { input: 'src/cli/main.ts' } }
    : {
        outDir: 'dist/page',
        license,
        rolldownOptions: { treeshake },
        assetsInlineLimit: 0,
        // The first with `light-dark()`, which the design tokens need as it is.
        cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
        chunkSizeWarningLimit: 5000,
        reportCompressedSize: false,
      },
  test: {
    testTimeout: 60_000,
    maxWorkers: 2,
    projects: [
      // Most tests leave nothing behind, so they can share what has been imported.
      { extends: true, test: { name: 'shared', include: ['src/**/*.test.ts'], exclude: ISOLATED, isolate: false } },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
    ],
  },
}));
