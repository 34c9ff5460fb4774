import { API, TOKEN_PARAMETER } from '@core/document/served';
import { DiskDocument } from './disk-document';

const STOPPED = 'The topology-designer command is no longer running, so the file cannot be reached.';

/** The token stays in the address, so that a reload works. */
export const tokenIn = (address: string): string | null =>
  new URLSearchParams(new URL(address).hash.slice(1)).get(TOKEN_PARAMETER);

/** Whether the command opened this page on a file. */
export const isServed = (address = location.href): boolean => tokenIn(address) !== null;

/** The file that the command was started with. */
export async function connectToCommand(address = location.href): Promise<DiskDocument> {
  async function call<T>(route: string, body?: unknown): Promise<T> {
    const response = await fetch(new URL(API + route, address), {
      headers: { Authorization: `Bearer ${tokenIn(address)}` },
      ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
    }).catch(() => undefined);
    const answer = await response?.json().catch(() => undefined);
    if (!response?.ok || answer === undefined) throw new Error(answer?.error ?? STOPPED);
    return answer;
  }
  return new DiskDocument(await call('document'), {
    read: (known) => call('read', known),
    write: (files) => call('write', files),
  });
}
