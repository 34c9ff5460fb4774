import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { LIMITS } from '@core/base/limits';
import type { FileToWrite, KnownFile } from '@core/document/served';
import { reasonFor } from '../disk';
import { Failure } from '../terminal';
import { createAccess, OTHER_RUN } from './access';
import type { ServedFolder } from './folder';
import { answerHistory, isHistoryCall } from './history';

export interface Answer {
  readonly status: number;
  /** A stream is sent as it is, and anything else as JSON. */
  readonly body: unknown;
}

export interface FileApi {
  readonly token: string;
  answer(route: string, request: IncomingMessage): Promise<Answer>;
}

// Several files at the limit, each grown by JSON's escapes.
const MAX_REQUEST_BYTES = 10 * LIMITS.fileBytes;

export const refusal = (status: number, error: string): Answer => ({ status, body: { error } });

function isKnownFile(value: unknown): value is KnownFile {
  const { path, version } = Object(value);
  return typeof path === 'string' && (version === null || typeof version === 'string');
}

const isFileToWrite = (value: unknown): value is FileToWrite =>
  isKnownFile(value) && typeof Object(value).text === 'string';

/** `questions` are the routes that answer a GET. */
export function createFileApi(folder: ServedFolder, questions: Readonly<Record<string, () => unknown>>): FileApi {
  const access = createAccess();

  async function answer(route: string, request: IncomingMessage): Promise<Answer> {
    if (!access.admits(request)) return refusal(401, OTHER_RUN);
    const call = `${request.method} ${route}`;
    const question = request.method === 'GET' && Object.hasOwn(questions, route) ? questions[route] : undefined;
    if (question) return { status: 200, body: await question() };
    if (isHistoryCall(call))
      return answerHistory(call, folder).then(
        (body) => ({ status: 200, body }),
        (error: unknown) => refusal(404, reasonFor(error)),
      );
    if (call !== 'POST read' && call !== 'POST write') return refusal(404, `There is no call "${call}".`);
    if (!(Number(request.headers['content-length']) <= MAX_REQUEST_BYTES)) {
      return refusal(413, 'A request states its length, which is at most 100 MB.');
    }
    const files = await json(request).catch(() => undefined);
    if (!Array.isArray(files) || !files.every(isKnownFile)) return refusal(400, 'The body is not a list of files.');
    if (route === 'read') return { status: 200, body: await folder.readChanged(files) };
    if (!files.every(isFileToWrite)) return refusal(400, 'A file to write has no text.');
    try {
      return { status: 200, body: await folder.write(files) };
    } catch (error) {
      if (error instanceof Failure) return refusal(403, error.message);
      throw error;
    }
  }

  return { token: access.token, answer };
}
