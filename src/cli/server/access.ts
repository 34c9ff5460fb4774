import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export const OTHER_RUN = 'This page belongs to another run of the command. Open the address that it printed last.';

/** A secret that only the page at the printed address has. */
export interface Access {
  readonly token: string;
  admits(request: IncomingMessage): boolean;
}

export function createAccess(): Access {
  const token = randomBytes(24).toString('base64url');
  const expected = Buffer.from(`Bearer ${token}`);
  return {
    token,
    admits({ headers }) {
      const given = Buffer.from(headers.authorization ?? '');
      return given.length === expected.length && timingSafeEqual(given, expected);
    },
  };
}
