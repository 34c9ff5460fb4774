import type { Theme } from './preferences';

const known = new Map<string, string>();

/** A design token as a hex colour, for Monaco and the 2D canvas, which take no CSS variables. */
export function tokenColour(theme: Theme, token: string): string {
  let colour = known.get(`${theme} ${token}`);
  if (colour === undefined) {
    const probe = document.body.appendChild(document.createElement('i'));
    Object.assign(probe.style, { colorScheme: theme, color: `var(--${token})` });
    const channels = getComputedStyle(probe).color.match(/\d+/g)?.slice(0, 3) ?? [];
    probe.remove();
    colour = `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
    known.set(`${theme} ${token}`, colour);
  }
  return colour;
}
