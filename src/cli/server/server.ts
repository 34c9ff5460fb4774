import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline, Readable } from 'node:stream';
import sirv from 'sirv';
import { LOG_PARAMETER, LOG_ROUTE } from '@core/document/run-log';
import { API, TOKEN_PARAMETER } from '@core/document/served';
import { reasonFor } from '../disk';
import { refusal, type Answer, type FileApi } from './api';
import type { LogApi } from './log-api';

const LOOPBACK = '127.0.0.1';
// The port is left open, since a forwarded one differs. A site that rebinds its own name to loopback fails on the name.
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const HEADERS = new Map([
  ['X-Content-Type-Options', 'nosniff'],
  ['X-Frame-Options', 'DENY'],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['Cache-Control', 'no-cache'],
]);

export interface RunningServer {
  readonly server: Server;
  /** With the token in its fragment, which a browser sends to no one. */
  readonly url: string;
}

function isFromOwnPage({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return OWN_HOST.test(host) && (origin === undefined || origin === `http://${host}`);
}

function send(response: ServerResponse, { status, body }: Answer): void {
  const type = body instanceof Readable ? 'application/octet-stream' : 'application/json';
  response.writeHead(status, { 'Content-Type': type, 'Cache-Control': 'no-store' });
  // A stream that fails breaks off the response, which is all that the page needs to know.
  if (body instanceof Readable) pipeline(body, response, () => undefined);
  else response.end(JSON.stringify(body));
}

/** An asset's name holds a hash of its content. Kept by the browser, it is still there when this server has stopped. */
function keepAssets(response: ServerResponse, path: string): void {
  if (path.startsWith('/assets/')) response.setHeader('Cache-Control', 'max-age=31536000, immutable');
}

/** Undefined for a request that is for the page's own files. */
function answerTo(request: IncomingMessage, api?: FileApi, log?: LogApi): Promise<Answer> | undefined {
  if (!request.url?.startsWith(`/${API}`)) return undefined;
  const route = request.url.slice(API.length + 1);
  const [path, query] = route.split('?');
  return log && path === LOG_ROUTE ? log.answer(new URLSearchParams(query), request) : api?.answer(route, request);
}

export async function startServer(
  pageFolder: string,
  port: number,
  api?: FileApi,
  log?: LogApi,
): Promise<RunningServer> {
  // `dev` looks at the disk on each request, so a rebuild under a running server cannot crash it.
  const servePage = sirv(pageFolder, { dev: true, etag: true, setHeaders: keepAssets });
  const server = createServer((request, response) => {
    response.setHeaders(HEADERS);
    if (!isFromOwnPage(request))
      return send(response, refusal(403, 'Only the designer on this machine may call here.'));
    const answering = answerTo(request, api, log);
    if (!answering) {
      // Nothing here needs a part of a file, and sirv throws on a range that runs backwards.
      delete request.headers.range;
      return servePage(request, response);
    }
    void answering.catch((error: unknown) => refusal(500, reasonFor(error))).then((answer) => send(response, answer));
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  const address = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  const tokens = new URLSearchParams({
    ...(api && { [TOKEN_PARAMETER]: api.token }),
    ...(log && { [LOG_PARAMETER]: log.token }),
  });
  return { server, url: tokens.size > 0 ? `${address}#${tokens.toString()}` : address };
}
