export type Point = { x: number; y: number };

export const WINDOW = { width: 1440, height: 900 };

/** The little that is asked of a browser. Its pointer and key events are the browser's own, and not a script's. */
export interface Driver {
  goTo(address: string): Promise<unknown>;
  /** The value of a JavaScript expression in the page. */
  evaluate(expression: string): Promise<unknown>;
  /** Presses at the first point, moves through the others, and lets go. One point is a click. */
  stroke(points: Point[]): Promise<unknown>;
  /** Holds the keys down together, in order. A key is a character, or a name such as `Enter`. */
  press(...keys: string[]): Promise<unknown>;
  screenshot(): Promise<Buffer>;
  close(): Promise<unknown>;
}

/** Keeps a browser's files in `home`, and keeps it from starting desktop services, which would outlive it. */
export const environmentIn = (home: string) => ({
  PATH: process.env.PATH!,
  DISPLAY: process.env.DISPLAY!,
  XAUTHORITY: process.env.XAUTHORITY!,
  LANG: 'C.UTF-8',
  HOME: home,
  DBUS_SESSION_BUS_ADDRESS: 'disabled:',
  NO_AT_BRIDGE: '1',
});
