// Installs the package as a user would, from `npm pack` and from a git URL, and runs the installed command.
// The git URL gives the last commit, so changes that are not committed are only in the tarball.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const FLOW = 'topology t : [pipeline] {\n  agent a { model: opus }\n  agent b { model: opus }\n  flow { a -> b }\n}\n';
const SHIPPED =
  /^(?:package\.json|README\.md|LICENSE|dist\/page\/late-files\.json|dist\/(?:cli|page)\/(?:licenses\.md|.+\.(?:js|css|html|svg|woff2|ttf)))$/;

const checkout = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'topology-designer-package-'));
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

async function fetched(url, options) {
  const response = await fetch(url, options);
  assert.equal(response.status, 200, String(url));
  return response.text();
}

async function checkServing(folder, command, pageFiles) {
  const server = spawn(command, ['flow.at', '--port', '0', '--no-open'], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [printed] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
    const url = new URL(/http:\S+/.exec(String(printed))[0]);
    const page = await fetched(url);
    assert.match(page, /<script type="module"/);
    const named = [...page.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => path);
    for (const path of [...named, ...pageFiles]) await fetched(new URL(path, url));
    const headers = { Authorization: `Bearer ${url.hash.replace('#token=', '')}` };
    assert.equal(JSON.parse(await fetched(new URL('api/v1/document', url), { headers })).name, 'flow.at');
  } finally {
    server.kill();
  }
}

async function checkInstall(name, from) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  run(folder, 'npm', 'install', '--prefix', '.', '--no-audit', '--no-fund', '--prefer-offline', from);
  const installed = join(folder, 'node_modules/topology-designer');
  const files = readdirSync(installed, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(installed, join(entry.parentPath, entry.name)))
    .filter((path) => !path.startsWith('node_modules/'));
  assert.deepEqual(
    files.filter((path) => !SHIPPED.test(path)),
    [],
    'The package holds files that do not run.',
  );
  for (const [part, library] of Object.entries({ cli: 'commander', page: 'react' }))
    assert.match(
      readFileSync(join(installed, 'dist', part, 'licenses.md'), 'utf8'),
      new RegExp(`^## ${library} `, 'm'),
    );

  const command = join(folder, 'node_modules/.bin/topology-designer');
  writeFileSync(join(folder, 'flow.at'), FLOW);
  const config = JSON.parse(run(folder, command, 'convert', 'flow.at', '--to', 'barnum'));
  assert.deepEqual(
    config.steps.map((step) => step.name),
    ['a', 'b'],
  );
  // These load the libraries that the command needs only for pictures and for checking.
  assert.match(run(folder, command, 'convert', 'flow.at', '--to', 'svg'), /<svg/);
  assert.match(run(folder, command, 'check', 'flow.at'), /0 errors/);
  await checkServing(
    folder,
    command,
    files.flatMap((path) => /^dist\/page\/(.+)/.exec(path)?.[1] ?? []),
  );
  console.log(`From ${name}: ${files.length} files; the command converts, checks and serves.`);
}

try {
  run(checkout, 'npm', 'pack', '--pack-destination', scratch);
  await checkInstall('tarball', join(scratch, readdirSync(scratch)[0]));
  await checkInstall('git', `git+${pathToFileURL(checkout).href}#${run(checkout, 'git', 'rev-parse', 'HEAD').trim()}`);
} finally {
  rmSync(scratch, { recursive: true });
}
