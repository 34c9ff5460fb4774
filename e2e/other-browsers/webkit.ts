import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { expect } from '@playwright/test';
import { environmentIn, WINDOW, type Driver, type Point } from './driver';

/** WebDriver's characters for the keys that have none. */
const KEYS: Record<string, string> = {
  Enter: '\uE007',
  Control: '\uE009',
  Escape: '\uE00C',
  End: '\uE010',
  Home: '\uE011',
};

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Playwright drives only its own build of WebKit, so this speaks WebDriver to the one that WebKitGTK ships. */
export async function startWebKit(home: string): Promise<Driver> {
  const port = await freePort();
  // In a process group of its own, so that the browser and its helpers end with it.
  const server = spawn('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], {
    // Without a GPU, compositing through OpenGL takes seconds for a frame.
    env: { ...environmentIn(home), WEBKIT_DISABLE_COMPOSITING_MODE: '1', WEBKIT_SKIA_ENABLE_CPU_RENDERING: '1' },
    stdio: 'ignore',
    detached: true,
  });
  const stop = () => process.kill(-server.pid!, 'SIGKILL');
  process.once('exit', stop);

  async function ask(path: string, body?: object) {
    const response = await fetch(
      `http://127.0.0.1:${port}/${path}`,
      body && { method: 'POST', body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit refused ${path}: ${value.error}. ${value.message}`);
    return value;
  }

  await expect(() => ask('status')).toPass({ timeout: 60_000 });
  const { sessionId } = await ask('session', { capabilities: {} });
  const inSession = (path: string, body?: object) => ask(`session/${sessionId}/${path}`, body);
  await inSession('window/rect', WINDOW);

  const perform = (type: string, actions: object[]) => inSession('actions', { actions: [{ type, id: type, actions }] });
  const moveTo = ({ x, y }: Point) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y), duration: 0 });
  const keyEvent = (type: string) => (key: string) => ({ type, value: KEYS[key] ?? key });
  return {
    goTo: (url) => inSession('url', { url }),
    evaluate: (expression) => inSession('execute/sync', { script: `return ${expression}`, args: [] }),
    stroke: ([first, ...rest]) =>
      perform('pointer', [
        moveTo(first!),
        { type: 'pointerDown', button: 0 },
        ...rest.map(moveTo),
        { type: 'pointerUp', button: 0 },
      ]),
    press: (...keys) => perform('key', [...keys.map(keyEvent('keyDown')), ...keys.toReversed().map(keyEvent('keyUp'))]),
    screenshot: async () => Buffer.from(await inSession('screenshot'), 'base64'),
    async close() {
      process.off('exit', stop);
      stop();
      await once(server, 'exit');
    },
  };
}
