import { API, SERVES_PARAMETER, TOKEN_PARAMETER, type FolderName } from '@core/document/served';
import type { FolderDisk } from '../../workspace/saving/folder-disk';
import type { Disk } from '../../workspace/saving/disk-document';

const STOPPED = 'The topology-designer command is no longer running, so the file cannot be reached.';
const HUNG = 'The topology-designer command does not answer, so the file cannot be reached.';
/** The user is told much sooner that no answer has come. This only frees the way for the next call. */
const PATIENCE_MS = 60_000;

/** The token stays in the address, so that a reload works. */
export const tokenIn = (address: string): string | null =>
  new URLSearchParams(new URL(address).hash.slice(1)).get(TOKEN_PARAMETER);

/** Whether the command opened this page on a file or a folder. */
export const isServed = (address = location.href): boolean => tokenIn(address) !== null;

export const servesFolder = (address = location.href): boolean =>
  isServed(address) && new URLSearchParams(new URL(address).hash.slice(1)).get(SERVES_PARAMETER) === 'folder';

export async function call<T>(address: string, route: string, body?: unknown): Promise<T> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(new URL(API + route, address), {
    headers: { Authorization: `Bearer ${tokenIn(address)}` },
    signal,
    ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
  }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (!response?.ok || answer === undefined) throw new Error(answer?.error ?? (signal.aborted ? HUNG : STOPPED));
  return answer;
}

const filesAt = (address: string): Omit<Disk, 'document'> => ({
  read: (known) => call(address, 'read', known),
  write: (files) => call(address, 'write', files),
  mayRead: async () => true,
  whyNotWritable: async () => undefined,
});

/** The file that the command was started with. */
export async function connectToCommand(address = location.href): Promise<Disk> {
  return { document: await call(address, 'document'), ...filesAt(address) };
}

/** The folder that the command was started with. */
export async function connectToFolder(address = location.href): Promise<FolderDisk> {
  const folder = await call<FolderName>(address, 'folder');
  const prefix = `${folder.path}/`;
  return {
    ...folder,
    ...filesAt(address),
    list: () => call(address, 'documents'),
    originOf: (path) => ({ servedPath: prefix + path }),
    pathOf: async ({ servedPath }) => (servedPath?.startsWith(prefix) ? servedPath.slice(prefix.length) : undefined),
  };
}
