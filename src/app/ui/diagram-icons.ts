// Small diagrams, for what an arrow alone would confuse with uploading, downloading and panning.
import { createLucideIcon, type IconNode } from 'lucide-react';

const dot = (cx: number, cy: number, fill = 'none'): IconNode[number] => [
  'circle',
  { cx: `${cx}`, cy: `${cy}`, r: '2.5', fill, key: `${cx} ${cy}` },
];
const box = (x: number, y: number, width: number, height: number): IconNode[number] => [
  'rect',
  { x: `${x}`, y: `${y}`, width: `${width}`, height: `${height}`, rx: '1.5', key: `${x} ${y}` },
];
const lines = (d: string): IconNode[number] => ['path', { d, key: d }];

/** The ring is the selected node, and the solid dots are what lights up. */
export const Upstream = createLucideIcon('upstream', [
  dot(5, 5, 'currentColor'),
  dot(19, 5, 'currentColor'),
  lines('M6.5 7.5 10.5 16M17.5 7.5 13.5 16'),
  dot(12, 19),
]);

export const Downstream = createLucideIcon('downstream', [
  dot(12, 5),
  lines('M10.5 8 6.5 16.5M13.5 8 17.5 16.5'),
  dot(5, 19, 'currentColor'),
  dot(19, 19, 'currentColor'),
]);

export const LayoutDown = createLucideIcon('layout-down', [
  box(8, 2, 8, 6),
  lines('M12 8v4M6 16v-4h12v4'),
  box(2, 16, 8, 6),
  box(14, 16, 8, 6),
]);

export const LayoutRight = createLucideIcon('layout-right', [
  box(1, 9, 7, 6),
  lines('M8 12h4M16 6h-4v12h4'),
  box(16, 3, 7, 6),
  box(16, 15, 7, 6),
]);
