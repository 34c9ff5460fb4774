import type { Diagram } from '../diagram';
import { contains, overlaps, segmentsOf } from '../geometry';
import type { Placed } from '../routes';

/** All that is wrong with a picture, in words. */
export function clashesIn({ lines }: Diagram, { boxes, routes }: Placed): string[] {
  const found: string[] = [];
  const labels = [...routes].flatMap(([key, { labelBox, way }]) => (labelBox ? [{ key, box: labelBox, way }] : []));
  const solids = [...[...boxes].map(([key, box]) => ({ key, box, way: undefined })), ...labels];
  solids.forEach(({ key, box }, index) => {
    for (const other of solids.slice(index + 1))
      if (overlaps(box, other.box)) found.push(`${key} overlaps ${other.key}`);
  });
  for (const { key, source, target, label, relation } of lines) {
    const route = routes.get(key);
    if (!route) return [`${key} has no route`];
    const { points, way } = route;
    const segments = segmentsOf(points);
    if (!contains(boxes.get(source)!, points[0]!, 2) || !contains(boxes.get(target)!, points.at(-1)!, 2))
      found.push(`${key} misses a card`);
    if (segments.some(({ width, height }) => width > 0 && height > 0)) found.push(`${key} runs askew`);
    if (
      label &&
      relation !== 'controls' &&
      !labels.some((own) => own.way === way && segments.some((segment) => overlaps(segment, own.box, 1)))
    )
      found.push(`${key} has no label on it`);
    for (const solid of solids)
      if (solid.way !== way && segments.some((segment) => overlaps(segment, solid.box, -2)))
        found.push(`${key} crosses ${solid.key}`);
  }
  return found;
}
