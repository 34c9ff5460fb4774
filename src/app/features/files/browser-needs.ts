import { diskIn } from '../../workspace/saving/folder-disk';
import type { SavingNeeds } from '../../workspace/saving/needs';
import { createBrowserStorage } from './browser-storage';
import { download } from './download';
import { grantedDisk } from './handles';
import { BROWSER_JOURNAL } from './journal';
import { connectToCommand, connectToFolder, isServed, servesFolder } from './served';

/** The storage, the disks and the clock of a real browser. */
export function browserSavingNeeds(): SavingNeeds {
  return {
    storage: createBrowserStorage(),
    journal: BROWSER_JOURNAL,
    clock: { now: Date.now, wait: (milliseconds) => new Promise((done) => setTimeout(done, milliseconds)) },
    async reachDisk({ grant, servedPath }, format) {
      if (grant) return grantedDisk(grant, format);
      if (servedPath === undefined || !isServed()) return undefined;
      if (servesFolder()) {
        const folder = await connectToFolder().catch(() => undefined);
        const path = await folder?.pathOf({ servedPath });
        return folder && path !== undefined ? diskIn(folder, path, format) : undefined;
      }
      const disk = await connectToCommand().catch(() => undefined);
      return disk?.document.path === servedPath ? disk : undefined;
    },
    download,
    isInSight: () => !document.hidden,
  };
}
