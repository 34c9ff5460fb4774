import ELK from 'elkjs';
import { expect, test, vi } from 'vitest';
import { clashesIn } from '@core/diagram/testing/clashes';
import { NO_FILES } from '@core/model/reading';
import { moveCards } from '../../workspace/dispatch';
import { undo } from '../../workspace/history';
import type { OpenDocument } from '../../workspace/open-document';
import { select } from '../../workspace/selection';
import { createWorkspace, openDocument } from '../../workspace/workspace';
import { currentScene } from '../canvas/scene';
import { snapped } from '../canvas/snapping';
import { aligned, distributed, tidySelection } from './arranging';

const box = (x: number, y: number, width = 100, height = 40) => ({ x, y, width, height });
const keyed = (...boxes: ReturnType<typeof box>[]) => new Map(boxes.map((one, index) => [`${index}`, one]));

test('a card snaps by its middle before its sides, and only within reach', () => {
  const others = [box(0, 0, 108), box(400, 300)];
  expect(snapped([box(1, 200)], others, 6)).toEqual({ shift: { x: 3, y: 0 }, guides: [box(54, 0, 0, 240)] });
  expect(snapped([box(200, 296)], others, 6)).toEqual({ shift: { x: 0, y: 4 }, guides: [box(200, 320, 300, 0)] });
  expect(snapped([box(200, 150)], others, 6)).toEqual({ shift: { x: 0, y: 0 }, guides: [] });
});

test('aligned cards share a line, and never lie on each other', () => {
  expect(aligned(keyed(box(0, 0), box(50, 100, 200)), 'x', 1)).toEqual(keyed(box(150, 0), box(50, 100, 200)));
  expect(aligned(keyed(box(0, 0), box(200, 10)), 'x', 0.5)).toEqual(keyed(box(100, 0), box(100, 64)));
});

test('distributed cards have equal gaps, and the outer ones stay', () => {
  expect(distributed(keyed(box(0, 0), box(110, 5, 200), box(500, 9)), 'x')).toEqual(
    keyed(box(0, 0), box(200, 5, 200), box(500, 9)),
  );
});

test('tidying moves the selection alone, clear of the rest, in one undo step', async () => {
  const elk = new ELK();
  const workspace = createWorkspace({ notify: () => undefined, layoutEngine: (graph) => elk.layout(graph) });
  const text = `${['a', 'b', 'c', 'd'].map((name) => `agent ${name} {}\n`).join('')}flow { a -> b -> c -> d }`;
  const doc = openDocument(workspace, {
    fileName: 't.at',
    source: { format: 'at', text, files: NO_FILES },
  }) as OpenDocument;
  await vi.waitUntil(() => !doc.state().isLayingOut, { timeout: 30_000 });
  moveCards(
    doc,
    Object.entries({
      'agent:a': box(0, 0),
      'agent:b': box(400, 300),
      'agent:c': box(-400, -300),
      'agent:d': box(0, 200),
    }),
  );
  const before = doc.state().arrangement;
  select(doc, ['agent:b', 'agent:c', 'agent:d']);
  await tidySelection(doc);
  const scene = currentScene(doc);
  const [a, b, c, d] = [...scene.boxes.values()];
  expect(a).toMatchObject({ x: 0, y: 0 });
  expect([c.x, d.x, c.y > b.y, d.y > c.y]).toEqual([b.x, b.x, true, true]);
  expect(clashesIn(scene.diagram, scene)).toEqual([]);
  undo(doc);
  expect(doc.state().arrangement).toEqual(before);
});
