import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { run } from '../program';

/** A folder with these files, removed when the test ends. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'topology-designer-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name: string) => join(folder, name);
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  /** Runs the command. `@name` stands for a file of the folder, and is printed as `name`. */
  async function command(...args: string[]) {
    const printed = { out: '', err: '' };
    const code = await run(
      args.map((arg) => (arg.startsWith('@') ? path(arg.slice(1)) : arg)),
      { out: (text) => (printed.out += text), err: (text) => (printed.err += text) },
    );
    const shorten = (text: string) => text.replaceAll(`${folder}/`, '');
    return { code, out: shorten(printed.out), err: shorten(printed.err) };
  }

  return { path, write, command, text: (name: string) => readFileSync(path(name), 'utf8') };
}

/** A workspace in which git has these files on the branch `main`. It is the working directory until the test ends. */
export function repository(files: Record<string, string | Uint8Array>) {
  const folder = workspace(files);
  const settings = ['user.name=T', 'user.email=t@example.com', 'commit.gpgsign=false'].flatMap((one) => ['-c', one]);
  const git = (...args: string[]) =>
    execFileSync('git', [...settings, ...args], { cwd: folder.path('.'), encoding: 'utf8', stdio: 'pipe' });
  const commit = (changed: Record<string, string> = {}) => {
    for (const [name, content] of Object.entries(changed)) folder.write(name, content);
    git('add', '.');
    git('commit', '-qm', 'Change');
  };
  git('init', '-q', '-b', 'main');
  commit();
  const start = process.cwd();
  onTestFinished(() => process.chdir(start));
  process.chdir(folder.path('.'));
  return { ...folder, git, commit };
}
