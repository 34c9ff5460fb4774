import { rm, writeFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { explained } from '../disk';
import { scratchPath, sweepScratchFiles } from '../scratch-files';
import { Failure } from '../terminal';

const PATIENCE_MS = 5000;
const LONGEST_PAUSE_MS = 50;

async function isAloneIn(folder: string, ownLock: string): Promise<boolean> {
  await explained('Cannot save', writeFile(ownLock, '', { flag: 'wx' }));
  return (await sweepScratchFiles(folder)).every((path) => path === ownLock || !path.endsWith('.lock'));
}

/**
 * Runs `work` while no other run of the command saves into these folders. Each saver puts down its own lock file and
 * then looks for another's, so two never both go on, and a dead one's lock can be removed without a race. The locking
 * packages are not used, because their exit hooks end the process when a write passes the limit on file size.
 */
export async function withFoldersLocked<T>(folders: readonly string[], work: () => Promise<T>): Promise<T> {
  const locks = new Map(folders.map((folder) => [folder, scratchPath(folder, 'lock')]));
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    try {
      let isAlone = true;
      for (const [folder, lock] of locks) isAlone &&= await isAloneIn(folder, lock);
      if (isAlone) return await work();
    } finally {
      await Promise.all([...locks.values()].map((lock) => rm(lock, { force: true })));
    }
    // At random, or two that met would meet again.
    await setTimeout(Math.random() * LONGEST_PAUSE_MS);
  }
  throw new Failure('Another run of the command is saving in this folder, and has not finished.');
}
