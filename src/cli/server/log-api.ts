import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { basename } from 'node:path';
import { Readable } from 'node:stream';
import { LOG_TOO_LARGE, MOST_LOG_BYTES } from '@core/document/run-log';
import { isAbsence } from '../disk';
import { Failure } from '../terminal';
import { createAccess, OTHER_RUN } from './access';
import { refusal, type Answer } from './api';

export interface LogApi {
  readonly token: string;
  answer(query: URLSearchParams, request: IncomingMessage): Promise<Answer>;
}

/** 0 for a log that no run has made yet. */
export async function logSize(path: string): Promise<number> {
  const stats = await stat(path).catch((error: unknown) => {
    if (!isAbsence(error)) throw error;
  });
  if (stats && !stats.isFile()) throw new Failure('It is not a plain file.');
  if (stats && stats.size > MOST_LOG_BYTES) throw new Failure(LOG_TOO_LARGE);
  return stats?.size ?? 0;
}

/** Hands out one state log and nothing else: its name, or its bytes `from` an offset. */
export function createLogApi(path: string): LogApi {
  const access = createAccess();
  return {
    token: access.token,
    async answer(query, request) {
      if (!access.admits(request)) return refusal(401, OTHER_RUN);
      const from = query.get('from');
      if (from === null) return { status: 200, body: { name: basename(path) } };
      if (!/^\d{1,15}$/.test(from)) return refusal(400, '"from" is not a number of bytes.');
      const [start, size] = [Number(from), await logSize(path)];
      return { status: 200, body: start < size ? createReadStream(path, { start, end: size - 1 }) : Readable.from([]) };
    },
  };
}
