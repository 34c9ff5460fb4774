import { createRequire } from 'node:module';
import type ElkConstructor from 'elkjs/lib/elk-api';
import { EXPORT_TARGETS } from '@core/exports';
import { paletteOf, type Theme } from '@core/pictures/palette';
import { pictureOf } from '@core/pictures/picture';
import { printSvg } from '@core/pictures/svg';
import type { Arrangement } from '@core/diagram/arrangement';
import { autoLayout } from '@core/diagram/auto-layout';
import type { Diagram } from '@core/diagram/diagram';
import type { LayoutEngine } from '@core/diagram/elk';
import type { Direction } from '@core/diagram/geometry';
import { firstLayers, layeredDiagram, type Layer } from '@core/diagram/layers';
import { placedBy } from '@core/diagram/routes';
import type { Topology } from '@core/model/model';

export const PICTURE_FORMATS = [...EXPORT_TARGETS.map(({ id }) => id), 'svg'] as const;
export type PictureFormat = (typeof PICTURE_FORMATS)[number];

export const isPictureFormat = (format: string): format is PictureFormat =>
  PICTURE_FORMATS.some((known) => known === format);

export interface PictureOptions {
  readonly direction?: Direction;
  readonly theme?: Theme;
  readonly layers?: readonly Layer[];
}

/** ELK is slow to load, so it waits for a graph that needs it. `import` would scan all of its text twice more. */
const layOutByElk: LayoutEngine = (graph) => {
  const Elk: typeof ElkConstructor = createRequire(import.meta.url)('elkjs/lib/elk.bundled.js');
  return new Elk().layout(graph);
};

export const layOut = (diagram: Diagram, direction: Direction = 'down'): Promise<Arrangement> =>
  autoLayout(diagram, direction, layOutByElk);

export async function printPicture(
  topology: Topology,
  format: PictureFormat,
  { direction = 'down', theme = 'light', layers }: PictureOptions,
): Promise<string> {
  const target = EXPORT_TARGETS.find(({ id }) => id === format);
  // An image shows what the page does at first. The text formats are for other programs, and hold the flow alone.
  const diagram = layeredDiagram(topology, layers ?? (target ? [] : firstLayers(topology)));
  if (target) return target.print(topology, direction, diagram);
  const picture = pictureOf(topology, diagram);
  return printSvg(picture, placedBy(picture.diagram, await layOut(picture.diagram, direction)), paletteOf(theme));
}
