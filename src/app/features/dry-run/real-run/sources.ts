import {
  LOG_ENDING,
  LOG_PARAMETER,
  LOG_ROUTE,
  LOG_TOO_LARGE,
  MOST_LOG_BYTES,
  startsLikeRunLog,
} from '@core/document/run-log';
import { API } from '@core/document/served';
import type { Workspace } from '../../../workspace/workspace';
import { showLog } from './follow';

const STOPPED = 'The topology-designer command is no longer running.';

/** Safari cannot iterate a stream. */
async function* chunksOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}

/** A `File` is the file as it was when it was chosen. Only with a `handle` can it be followed. */
export function openLogFile(workspace: Workspace, file: File, handle?: FileSystemFileHandle): Promise<void> {
  async function* readFrom(offset: number): AsyncGenerator<Uint8Array> {
    const latest = (await handle?.getFile()) ?? file;
    if (latest.size > MOST_LOG_BYTES) throw new Error(LOG_TOO_LARGE);
    yield* chunksOf(latest.slice(offset).stream());
  }
  return showLog(workspace, { fileName: file.name, readFrom, canGrow: handle !== undefined });
}

export async function takeIfLog(workspace: Workspace, file: File, handle?: FileSystemFileHandle): Promise<boolean> {
  const isLog = LOG_ENDING.test(file.name) || startsLikeRunLog(await file.slice(0, 200).text());
  if (isLog) await openLogFile(workspace, file, handle);
  return isLog;
}

export function pickLog(workspace: Workspace): void {
  const input = Object.assign(document.createElement('input'), { type: 'file' });
  input.addEventListener('change', () => input.files?.[0] && void openLogFile(workspace, input.files[0]));
  input.click();
}

/** Follows the log that the command was started with, if it was. */
export async function followServedLog(workspace: Workspace, address = location.href): Promise<void> {
  const token = new URLSearchParams(new URL(address).hash.slice(1)).get(LOG_PARAMETER);
  if (token === null) return;
  async function get(query: string): Promise<Response> {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(new URL(API + LOG_ROUTE + query, address), { headers }).catch(() => undefined);
    if (response?.ok) return response;
    throw new Error((await response?.json().catch(() => undefined))?.error ?? STOPPED);
  }
  async function* readFrom(offset: number): AsyncGenerator<Uint8Array> {
    const { body } = await get(`?from=${offset}`);
    if (body) yield* chunksOf(body);
  }
  const { name } = await (await get('')).json();
  await showLog(workspace, { fileName: name, readFrom, canGrow: true });
}
