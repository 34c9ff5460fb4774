import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import open from 'open';
import { DOCUMENT_ENDING } from '@core/document/file-names';
import { detectFormat } from '@core/document/read';
import { LOG_ENDING } from '@core/document/run-log';
import { SERVES_PARAMETER } from '@core/document/served';
import { errorCode, explained, readPlainFile, realTarget } from './disk';
import { createFileApi, type FileApi } from './server/api';
import { ServedFolder } from './server/folder';
import { listDocuments } from './server/listing';
import { createLogApi, logSize, type LogApi } from './server/log-api';
import { startServer, type RunningServer } from './server/server';
import { asLines, Failure, type Terminal } from './terminal';

// The browser keeps its documents by origin, so the port should be the same each time.
export const DEFAULT_PORT = 4747;

export interface ServeOptions {
  readonly port?: number;
  readonly open?: boolean;
  readonly log?: string;
  readonly allowRead?: readonly string[];
}

const realFolders = (allowRead: readonly string[]): Promise<string[]> =>
  Promise.all(allowRead.map((folder) => explained(`Cannot allow ${folder}`, realpath(folder))));

async function apiForFolder(folder: string, allowRead: readonly string[]): Promise<FileApi> {
  const path = await explained(`Cannot open ${folder}`, realpath(folder));
  return createFileApi(new ServedFolder(path, await realFolders(allowRead)), {
    folder: () => ({ name: basename(path) || path, path }),
    documents: () => listDocuments(path),
  });
}

async function apiForFile(file: string, allowRead: readonly string[]): Promise<FileApi> {
  const path = await explained(`Cannot open ${file}`, realTarget(resolve(file)));
  const text = await explained(`Cannot open ${file}`, readPlainFile(path));
  // Without this, a mistyped command would start a server and never return.
  if (text === null && !DOCUMENT_ENDING.test(file)) {
    throw new Failure(`"${file}" is neither a command nor a file. A new file's name ends in .at or .json. See --help.`);
  }
  const document = { name: basename(file), path, format: detectFormat(file, text ?? '') };
  const folder = new ServedFolder(dirname(path), await realFolders(allowRead), basename(path));
  return createFileApi(folder, { document: () => document });
}

async function logApiFor(file: string): Promise<LogApi> {
  await explained(`Cannot follow ${file}`, logSize(file));
  return createLogApi(resolve(file));
}

export async function serve(
  given: string | undefined,
  options: ServeOptions,
  pageFolder: string,
  terminal: Terminal,
): Promise<RunningServer> {
  const isLog = given !== undefined && LOG_ENDING.test(given);
  if (isLog && options.log !== undefined) throw new Failure(`${given} is a log too. Only one can be followed.`);
  const [file, logFile] = isLog ? [undefined, given] : [given, options.log];
  const log = logFile === undefined ? undefined : await logApiFor(logFile);
  const isFolder = file !== undefined && (await stat(file).catch(() => undefined))?.isDirectory() === true;
  const apiFor = isFolder ? apiForFolder : apiForFile;
  const api = file === undefined ? undefined : await apiFor(file, options.allowRead ?? []);
  if (!existsSync(join(pageFolder, 'index.html'))) throw new Failure('The page is not built. Run: npm run build');
  const port = options.port ?? DEFAULT_PORT;
  const starting = startServer(pageFolder, port, api, log).catch((error: unknown) => {
    if (options.port !== undefined || errorCode(error) !== 'EADDRINUSE') throw error;
    return startServer(pageFolder, 0, api, log);
  });
  const started = await explained(`Cannot serve on port ${port}`, starting);
  const running = isFolder ? { ...started, url: `${started.url}&${SERVES_PARAMETER}=folder` } : started;
  terminal.out(asLines([`Topology Designer is at ${running.url}`]));
  if (isFolder) terminal.out(asLines([`It lists the documents in ${resolve(file)}, and Ctrl+S there saves to them.`]));
  else if (file !== undefined)
    terminal.out(asLines([`Ctrl+S there ${existsSync(file) ? 'saves to' : 'creates'} ${file}.`]));
  if (logFile !== undefined) terminal.out(asLines([`The page follows the run in ${logFile}.`]));
  terminal.out('Ctrl+C here stops the server.\n');
  if (options.open) {
    const apologise = (): void => terminal.err('No browser could be started. Open the address yourself.\n');
    await open(running.url).then((browser) => browser.on('error', apologise), apologise);
  }
  return running;
}
