import { LIMIT_MESSAGES, LIMITS } from '@core/base/limits';
import { lastPart } from '@core/document/file-names';
import type { DiskFile, FileToWrite, WriteAnswer } from '@core/document/served';
import { MAIN_FILE, nameOnDisk } from '@core/document/texts';
import type { FormatId } from '@core/model/model';
import { linkPath } from '@core/model/reading';
import { messageOf } from '../../ui/notices';
import type { Disk } from '../../workspace/saving/disk-document';
import type { Grant } from '../../workspace/saving/needs';
import { decode } from './decode';

const isAbsence = (error: unknown): boolean => error instanceof DOMException && error.name === 'NotFoundError';

/** Undefined if the grant does not cover it. */
async function handleFor(grant: Grant, path: string, create: boolean): Promise<FileSystemFileHandle | undefined> {
  if (grant.handle.kind === 'file') return path === MAIN_FILE ? grant.handle : undefined;
  const parts = linkPath(nameOnDisk(path, lastPart(grant.path)), grant.path).split('/');
  if (parts[0] === '..' || parts[0] === '') throw new Error('It is outside the folder that was opened.');
  if (parts.some((name) => name.toLowerCase() === '.git')) throw new Error("It is one of git's own files.");
  let folder = grant.handle;
  for (const name of parts.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
  return folder.getFileHandle(parts.at(-1) ?? '', { create });
}

/** Nothing travels, so a file's text can serve as its version. */
async function readFile(grant: Grant, path: string): Promise<DiskFile> {
  try {
    const handle = await handleFor(grant, path, false);
    const text = handle ? await decode(await handle.getFile()) : null;
    return { path, text, version: text };
  } catch (error) {
    return { path, text: null, version: null, ...(!isAbsence(error) && { withheld: messageOf(error) }) };
  }
}

async function writeFile(grant: Grant, { path, text }: FileToWrite): Promise<void> {
  const handle = await handleFor(grant, path, true);
  if (!handle) throw new Error(`Only ${grant.path} itself was opened. Open its folder to save the files beside it.`);
  // The browser writes a temporary file, and puts it in place on closing.
  const stream = await handle.createWritable();
  await stream.write(text);
  await stream.close();
}

async function writeFiles(grant: Grant, files: readonly FileToWrite[]): Promise<WriteAnswer> {
  const conflicts: DiskFile[] = [];
  for (const { path, text, version } of files) {
    const onDisk = await readFile(grant, path);
    const refusal = new Blob([text]).size > LIMITS.fileBytes ? LIMIT_MESSAGES.fileBytes : onDisk.withheld;
    if (refusal !== undefined) throw new Error(`Cannot save ${nameOnDisk(path, lastPart(grant.path))}. ${refusal}`);
    if (onDisk.version !== version && onDisk.text !== text) conflicts.push(onDisk);
  }
  if (conflicts.length > 0) return { written: [], conflicts };
  const written: string[] = [];
  for (const file of files) {
    const name = nameOnDisk(file.path, lastPart(grant.path));
    await writeFile(grant, file).catch((error: unknown) => {
      const others = written.length > 0 ? ` Already written: ${written.join(', ')}.` : '';
      throw new Error(`Cannot save ${name}. ${messageOf(error)}${others}`, { cause: error });
    });
    written.push(name);
  }
  return { written: files.map(({ path, text }) => ({ path, version: text })), conflicts };
}

/** A file or folder that the user has picked, through the File System Access API. */
export function grantedDisk(grant: Grant, format: FormatId): Disk {
  const { handle } = grant;
  const shownPath = handle.kind === 'file' ? grant.path : `${handle.name}/${grant.path}`;
  return { document: { name: lastPart(grant.path), path: shownPath, format }, ...grantedFiles(grant) };
}

export function grantedFiles(grant: Grant): Omit<Disk, 'document'> {
  const { handle } = grant;
  return {
    async read(known) {
      const files = await Promise.all(known.map(({ path }) => readFile(grant, path)));
      return files.filter(({ version, withheld }, index) => withheld ?? version !== known[index]?.version);
    },
    write: (files) => writeFiles(grant, files),
    // A grant lapses when the browser closes. Only a click or a key press can ask for it again.
    mayRead: async () => (await handle.queryPermission({ mode: 'read' })) === 'granted',
    async whyNotWritable(paths) {
      if (handle.kind === 'file' && paths.some((path) => path !== MAIN_FILE))
        return 'the files beside it can be written only if you open its folder';
      const permission = await handle.requestPermission({ mode: 'readwrite' });
      return permission === 'granted' ? undefined : 'writing was not allowed';
    },
  };
}
