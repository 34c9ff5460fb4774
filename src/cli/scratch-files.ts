// The hidden files that a write puts beside its target for a moment. Each is named after the process that made it, so
// that whoever comes next can tell when a killed process has left one behind.
import { createHash, randomUUID } from 'node:crypto';
import { lstat, readdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { errorCode } from './disk';

type ScratchKind = 'tmp' | 'lock';

const NAME = /^\.topology-designer\.([\da-f]{8})\.(\d+)\.[\da-f-]{36}\.(?:tmp|lock)$/;
/** No write takes this long. It decides for a process on another machine, and for a process id that is in use again. */
const ABANDONED_AFTER_MS = 60_000;

const thisMachine = (): string => createHash('sha256').update(hostname()).digest('hex').slice(0, 8);

export const scratchPath = (folder: string, kind: ScratchKind): string =>
  join(folder, `.topology-designer.${thisMachine()}.${process.pid}.${randomUUID()}.${kind}`);

function isRunning(processId: number): boolean {
  try {
    // Signal 0 is not sent. It only asks whether the process exists.
    return process.kill(processId, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** Removes the scratch files that killed processes left in a folder, and gives the paths of those still in use. */
export async function sweepScratchFiles(folder: string): Promise<string[]> {
  const inUse: string[] = [];
  // A folder that may be written but not listed can still take a file.
  for (const name of await readdir(folder).catch(() => [])) {
    const [, machine, processId] = NAME.exec(name) ?? [];
    const path = join(folder, name);
    const stats = machine === undefined ? undefined : await lstat(path).catch(() => undefined);
    if (!stats) continue;
    const isOrphan = machine === thisMachine() && !isRunning(Number(processId));
    if (isOrphan || Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) await rm(path).catch(() => undefined);
    else inUse.push(path);
  }
  return inUse;
}
