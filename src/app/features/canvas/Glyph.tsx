import type { IconNode } from 'lucide';
import { createElement, type ReactElement } from 'react';
import type { Colour } from '@core/diagram/look';

interface GlyphProps {
  readonly shapes: IconNode;
  readonly size: number;
  readonly colour?: Colour;
}

/** An icon of the diagram's own description, which the exported pictures draw too. */
export function Glyph({ shapes, size, colour }: GlyphProps): ReactElement {
  return (
    <svg
      width={size}
      height={size}
      viewBox="0 0 24 24"
      fill="none"
      stroke={colour ? `var(--${colour})` : 'currentColor'}
      strokeWidth={size < 14 ? 2.4 : 1.8}
      strokeLinecap="round"
      strokeLinejoin="round"
      aria-hidden
    >
      {shapes.map(([name, attributes], index) => createElement(name, { ...attributes, key: index }))}
    </svg>
  );
}
