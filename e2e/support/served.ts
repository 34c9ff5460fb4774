import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { freshTest } from './designer';

/** The arguments for `spawn` that run the built command, where a file cannot grow past `blocks`, as on a full disk. */
export function withFileSizeLimit(blocks: number | 'unlimited', args: string[]): [string, string[]] {
  return ['sh', ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, 'dist/cli/main.js', ...args]];
}

/** A folder on disk, and the built command to serve a file in it. */
export class Disk {
  readonly folder = mkdtempSync(join(tmpdir(), 'topology-designer-'));
  private command?: ChildProcess;

  path = (name: string) => join(this.folder, name);
  read = (name: string) => readFileSync(this.path(name), 'utf8');
  list = () => readdirSync(this.folder).toSorted();

  write(name: string, text: string | Uint8Array) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
  }

  /** Gives the address that the command prints. */
  async serve(name: string, port = '0', blocks: number | 'unlimited' = 'unlimited', ...flags: string[]) {
    this.command = spawn(...withFileSizeLimit(blocks, [this.path(name), '--port', port, '--no-open', ...flags]));
    const [line] = await once(this.command.stdout!, 'data');
    return /http:\S+/.exec(String(line))![0];
  }

  async stop() {
    if (this.command?.kill()) await once(this.command, 'exit');
  }
}

/** The command serves from an origin of its own, so the page cannot be the shared one. */
export const test = freshTest.extend<{ disk: Disk }>({
  disk: async ({ page }, provide) => {
    const disk = new Disk();
    await provide(disk);
    await page.close();
    await disk.stop();
    rmSync(disk.folder, { recursive: true });
  },
});
