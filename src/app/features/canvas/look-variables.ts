// The looks of `core/diagram/look`, as the custom properties that the canvas's style sheets read.
import type { CSSProperties } from 'react';
import type { Box } from '@core/diagram/geometry';
import type { CardLook, Colour, Stroke } from '@core/diagram/look';

type Variables = CSSProperties & Record<`--${string}`, string | number>;

const mixed = (colour: Colour, share: number, ground: string): string =>
  `color-mix(in srgb, var(--${colour}) ${Math.round(share * 100)}%, var(--${ground}))`;

export const strokeVariables = ({ colour, width, dashes = 'none', strength }: Stroke): Variables => ({
  '--own-stroke': mixed(colour, strength, 'surface-sunken'),
  '--own-weight': width,
  '--dashes': dashes,
});

export const cardVariables = ({ colour, tint, edge, weight = 1.25, dashes = 'none' }: CardLook): Variables => ({
  '--own-fill': mixed(colour, tint, 'surface-raised'),
  '--own-edge': mixed(colour, edge, 'surface-raised'),
  '--own-weight': weight,
  '--own-dashes': dashes,
});

export const flagVariables = (colour: Colour): Variables => ({ '--flag': `var(--${colour})` });

export const placeOf = ({ x, y, width, height }: Box): CSSProperties => ({ left: x, top: y, width, height });
