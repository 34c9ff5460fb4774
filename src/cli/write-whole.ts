import { access, constants, open, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isAbsence, realTarget } from './disk';
import { scratchPath, sweepScratchFiles } from './scratch-files';

/**
 * Gives a file this text, or fails and leaves the file as it was. The atomic-write packages are not used, because they
 * take a write that a full disk cut short for a success.
 */
export async function writeWhole(path: string, text: string): Promise<void> {
  const old = await stat(path).catch((error: unknown) => (isAbsence(error) ? undefined : Promise.reject(error)));
  // A device or a pipe, such as /dev/stdout, has no content to keep and must not be replaced.
  if (old && !old.isFile()) return writeFile(path, text);
  const target = await realTarget(path);
  // A rename would replace a read-only file without complaint.
  if (old) await access(target, constants.W_OK);
  await sweepScratchFiles(dirname(target));
  const temporary = scratchPath(dirname(target), 'tmp');
  const file = await open(temporary, 'wx', old?.mode);
  try {
    try {
      await file.writeFile(text);
      if (old) {
        // Only root may give a file to another owner, and a save by anyone else should still succeed.
        await file.chown(old.uid, old.gid).catch(() => undefined);
        await file.chmod(old.mode);
      }
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}
