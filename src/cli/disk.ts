import { createReadStream } from 'node:fs';
import { lstat, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { LIMIT_MESSAGES, LIMITS } from '@core/base/limits';
import { Failure } from './terminal';

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;
export const isAbsence = (error: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes(errorCode(error) ?? '');

/** Why a file operation failed, as a sentence without the system's codes. */
export function reasonFor(error: unknown): string {
  if (errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA') return 'It is not UTF-8 text. Save it as UTF-8.';
  if (errorCode(error) === 'EISDIR') return 'It is a folder.';
  const { errno, message } = error as NodeJS.ErrnoException;
  const words = getSystemErrorMap().get(errno ?? 0)?.[1];
  return words ? `${words.charAt(0).toUpperCase()}${words.slice(1)}.` : message;
}

/** Turns the error of an attempt into a `Failure`: `what`, then the reason. */
export async function explained<T>(what: string, attempt: Promise<T>): Promise<T> {
  try {
    return await attempt;
  } catch (error) {
    throw new Failure(`${what}. ${reasonFor(error)}`);
  }
}

export const decodeText = (bytes: Uint8Array): string =>
  new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);

/** The exact text, byte-order mark included. It stops reading at the size limit, so a pipe is safe too. */
export async function readText(path: string): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: LIMITS.fileBytes }));
  if (bytes.length > LIMITS.fileBytes) throw new Failure(LIMIT_MESSAGES.fileBytes);
  return decodeText(bytes);
}

/** For a path that a document names: null if nothing is there, and never a device or a pipe, which could block. */
export async function readPlainFile(path: string): Promise<string | null> {
  try {
    if (!(await stat(path)).isFile()) throw new Failure('It is not a plain file.');
    return await readText(path);
  } catch (error) {
    if (isAbsence(error)) return null;
    throw error;
  }
}

/** Where a path leads once symbolic links are followed, also when its last parts do not exist yet. */
export async function realTarget(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (!isAbsence(error) || dirname(path) === path) throw error;
    if (await lstat(path).catch(() => undefined)) throw new Failure('A symbolic link on its path leads nowhere.');
    return join(await realTarget(dirname(path)), basename(path));
  }
}

/** Both are real paths. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
