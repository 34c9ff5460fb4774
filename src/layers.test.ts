import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { describe, expect, test } from 'vitest';

// A folder imports only from the folders that follow it in its list. A nested list holds neighbours, of which none
// imports another. docs/architecture.md says what each folder is for.
const ORDER = {
  '': [['app', 'cli'], 'core'],
  core: [
    'reference',
    'merge',
    'document',
    ['languages', 'imports', 'exports'],
    'assist',
    'review',
    'carried',
    'diff',
    'pictures',
    'explore',
    'dry-run',
    'diagram',
    'checks',
    'commands',
    'meaning',
    'model',
    'base',
  ],
  app: ['shell', 'features', 'workspace', 'ui'],
  'app/features': [
    'sharing',
    'diff',
    ['importing', 'presenting'],
    'inspector',
    'notes',
    'dry-run',
    'explore',
    'editing',
    'mirror',
    'schemas',
    'convert',
    'pictures',
    'folder',
    'problems',
    'links',
    'files',
    'editor',
    ['examples', 'canvas'],
  ],
};

const FILES = readdirSync(import.meta.dirname, { recursive: true })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /\.tsx?$/.test(path) && !/\.test\.ts$|\/testing\//.test(path));
const textOf = (file) => readFileSync(`${import.meta.dirname}/${file}`, 'utf8');

const IMPORT = /(?:\b(?:import|export) (type )?[^;']*?\bfrom |\bimport\(?\s*|new URL\()'((?:\.|@core\/)[^'?]*)/g;

/** Types, lazy imports and workers count as well. */
function importsOf(file) {
  return [...textOf(file).matchAll(IMPORT)].flatMap(([, onlyTypes, written]) => {
    const path = written.startsWith('@') ? written.slice(1) : posix.join(posix.dirname(file), written);
    const to = ['', '.ts', '.tsx', '/index.ts'].map((ending) => path + ending).find((other) => FILES.includes(other));
    return to ? [{ from: file, to, onlyTypes }] : [];
  });
}

const IMPORTS = FILES.flatMap(importsOf);
const print = ({ from, to }) => `${from} imports ${to}`;

/** The folder directly inside `parent` that holds the file, if there is one. */
function folderIn(parent, file) {
  const [first, ...rest] = posix.relative(parent, file).split('/');
  return first !== '..' && rest.length > 0 ? first : undefined;
}

/** The imports that lead from one folder inside `parent` to another. */
function importsBetweenFoldersOf(parent) {
  return IMPORTS.map((link) => ({
    ...link,
    source: folderIn(parent, link.from),
    target: folderIn(parent, link.to),
  })).filter(({ source, target }) => source && target && source !== target);
}

/** The links from whose target some path leads back to their source. */
function linksOnCycles(links) {
  const targets = new Map(links.map(({ source }) => [source, []]));
  for (const { source, target } of links) targets.get(source).push(target);
  return links.filter(({ source, target }) => {
    const reached = new Set([target]);
    for (const next of reached) for (const further of targets.get(next) ?? []) reached.add(further);
    return reached.has(source);
  });
}

describe.each(Object.entries(ORDER))('the folders of src/%s', (parent, order) => {
  const rowOf = (folder) => order.findIndex((row) => [row].flat().includes(folder));

  test('are all listed', () => {
    expect(new Set(FILES.flatMap((file) => folderIn(parent, file) ?? []))).toEqual(new Set(order.flat()));
  });

  test('import only from the rows below their own', () => {
    const imports = importsBetweenFoldersOf(parent);
    expect(imports).not.toEqual([]);
    expect(imports.filter(({ source, target }) => rowOf(source) >= rowOf(target)).map(print)).toEqual([]);
  });
});

test('no two folders that stand side by side are on a cycle', () => {
  const parents = new Set(FILES.map((file) => posix.dirname(posix.dirname(file))));
  const unlisted = [...parents].filter((parent) => parent !== '.' && !(parent in ORDER));
  expect(unlisted.flatMap((parent) => linksOnCycles(importsBetweenFoldersOf(parent))).map(print)).toEqual([]);
});

test('no file is on a cycle, except by its types', () => {
  const links = IMPORTS.filter(({ onlyTypes }) => !onlyTypes).map((link) => ({
    ...link,
    source: link.from,
    target: link.to,
  }));
  expect(linksOnCycles(links).map(print)).toEqual([]);
});

test('no language imports another', () => {
  expect(importsBetweenFoldersOf('core/languages').map(print)).toEqual([]);
});

test('at most ten comparisons outside the languages ask which language it is', () => {
  const comparison = /[=!]== '(?:at|barnum)'|'(?:at|barnum)' [=!]==|case '(?:at|barnum)'/g;
  const found = FILES.filter((file) => !file.startsWith('core/languages/')).flatMap((file) =>
    Array.from(textOf(file).matchAll(comparison), () => file),
  );
  expect(found.length, found.join('\n')).toBeLessThanOrEqual(10);
});

describe('the modules of the page', () => {
  const matching = (pattern) =>
    FILES.filter((file) => file.startsWith('app/') && pattern.test(textOf(file))).toSorted((a, b) => (a < b ? -1 : 1));

  test('have no variables, and no stores but those for what a window has only one of', () => {
    expect(matching(/^(?:export )?let /m)).toEqual([]);
    expect(matching(/^(?:export )?const \w+ = create(?:Store)?[<(]/m)).toEqual([
      'app/ui/dialogs.tsx',
      'app/ui/notices.ts',
      'app/ui/preferences.ts',
    ]);
  });

  test('call nothing when they are imported, unless the page or a worker starts with them', () => {
    const acting = matching(/^(?:void |await )?[\w.]+\(/m);
    expect(acting.filter((file) => !file.endsWith('worker.ts'))).toEqual(['app/main.ts']);
  });
});
