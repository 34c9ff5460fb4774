import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { exportFolder } from '..';
import { allFiles } from '../overwrite';
import { BarnumRun, resolveConfig } from './barnum-rules';

/** A folder on disk, removed when the test ends. */
export function project() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'folder-export-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name: string) => join(root, name);
  const text = (name: string) => readFileSync(path(name), 'utf8');

  function write(name: string, content: string, mode?: number) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content, { mode });
  }

  /** Runs a script as Barnum does. It gets none of the variables that can make Node slow to start. */
  const shell = (script: string, input = '') =>
    new Promise<string>((resolve, reject) => {
      const child = execFile(
        'sh',
        ['-c', script],
        { cwd: root, env: { PATH: process.env.PATH } },
        (error, stdout, stderr) => (error ? reject(new Error(stderr.trim())) : resolve(stdout)),
      );
      // A script need not read its input.
      child.stdin.on('error', () => undefined).end(input);
    });

  function exportDesign(reading) {
    for (const [name, content] of allFiles(exportFolder(reading).source)) write(name, content);
  }

  function start(pool, { value = {}, runScript = shell } = {}) {
    const config = JSON.parse(text('config.json'));
    return new BarnumRun(resolveConfig(config, text), runScript, pool).start(config.entrypoint, value);
  }

  return { path, text, write, shell, exportDesign, start };
}
