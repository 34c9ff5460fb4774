import ELK from 'elkjs';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { connect, updateEdge } from '@core/commands/edges';
import { overlaps } from '@core/diagram/geometry';
import { clashesIn } from '@core/diagram/testing/clashes';
import { fragmentOf, patternsFor } from '@core/document/patterns';
import { NO_FILES } from '@core/model/reading';
import { SEED } from '@core/testing/seed';
import { dispatch, moveCards } from '../../workspace/dispatch';
import { undo } from '../../workspace/history';
import type { OpenDocument } from '../../workspace/open-document';
import { renameNodeTo } from '../../workspace/renaming/rename';
import { select } from '../../workspace/selection';
import { createWorkspace, openDocument } from '../../workspace/workspace';
import { addFragmentAt, addNodeAt, dropNode } from '../canvas/adding';
import { currentScene } from '../canvas/scene';
import { spotAtSelection, spotOnLine } from '../canvas/spots';
import { duplicateSelection } from './clipboard';

const TEXT = `topology desk : [pipeline] {
  agent intake { model: haiku }
  agent billing { model: sonnet }
  agent security { model: sonnet }
  agent writer { model: opus
    memory: [notes] }
  memory { store notes { type: episodic } }
  schedule { job hourly { agent: intake } }
  orchestrator { model: opus }
  agent checker { model: sonnet }
  agent rescue { model: haiku }
  human approval {}
  gates {
    gate tone {
      after: writer
      before: checker
    }
  }
  flow {
    intake -> [billing, security] [when intake.topic == account]
    intake -> writer [when intake.topic == other]
    [billing, security] -> writer
    writer -> checker
    writer -x-> rescue
    checker -> writer [when checker.verdict == revise, max 2]
    checker -> approval [when checker.verdict == good]
    checker -> approval [when checker.verdict == fair]
  }
}`;

// There is no page here, so nothing has the focus.
vi.stubGlobal('document', { activeElement: null });

const elk = new ELK();

async function laidOut() {
  const workspace = createWorkspace({ notify: () => undefined, layoutEngine: (graph) => elk.layout(graph) });
  const source = { format: 'at', text: TEXT, files: NO_FILES } as const;
  const doc = openDocument(workspace, { fileName: 'desk.at', source }) as OpenDocument;
  await vi.waitUntil(() => !doc.state().isLayingOut, { timeout: 30_000 });
  return () =>
    openDocument(workspace, { fileName: 'desk.at', source, arrangement: doc.state().arrangement }) as OpenDocument;
}

const pick = <T>(items: readonly T[], index: number) => items[index % items.length];
const nodeOf = (doc: OpenDocument, index: number) => pick(doc.state().topology.nodes, index);
const edgeOf = (doc: OpenDocument, index: number) => pick(doc.state().topology.edges, index);

/** A card that is dropped on another hides it, which is the user's to see and to mend. */
function moveIfFree(doc: OpenDocument, key: string, place: { x: number; y: number }) {
  const { boxes } = currentScene(doc);
  const box = { ...boxes.get(key)!, ...place };
  if ([...boxes].every(([other, taken]) => other === key || !overlaps(box, taken, 4))) moveCards(doc, [[key, place]]);
}

function pointOnLine(doc: OpenDocument, index: number) {
  const { points } = currentScene(doc).routes.get(edgeOf(doc, index).key)!;
  const [a, b] = [pick(points.slice(0, -1), index), pick(points.slice(1), index)];
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

const GESTURES: Record<string, (doc: OpenDocument, a: number, b: number) => void> = {
  move(doc, a, b) {
    const { key } = nodeOf(doc, a);
    const { x, y } = currentScene(doc).boxes.get(key)!;
    moveIfFree(doc, key, { x: x + (a % 600) - 300, y: y + (b % 600) - 300 });
  },
  moveOntoLine(doc, a, b) {
    const { x, y } = pointOnLine(doc, b);
    moveIfFree(doc, nodeOf(doc, a).key, { x: x - 80, y: y - 24 });
  },
  connect: (doc, a, b) => dispatch(doc, connect(nodeOf(doc, a).name, nodeOf(doc, b).name, b % 2 ? { max: 3 } : {})),
  condition(doc, a, b) {
    const { key, from } = edgeOf(doc, a);
    dispatch(doc, updateEdge(key, { when: `${from}.${'field'.repeat(1 + (b % 6))} == yes` }));
  },
  insertAgent(doc, a) {
    select(doc, [edgeOf(doc, a).key]);
    addNodeAt(doc, 'agent', spotAtSelection(doc));
  },
  dropGate: (doc, a) => dropNode(doc, 'gate', pointOnLine(doc, a)),
  addAfter(doc, a) {
    select(doc, [nodeOf(doc, a).key]);
    addNodeAt(doc, 'agent', { joint: { after: [nodeOf(doc, a).name] } });
  },
  addPattern(doc, a, b) {
    const { topology } = doc.state();
    const spot = b % 2 ? spotOnLine(doc, edgeOf(doc, a).key)! : { joint: { after: [nodeOf(doc, a).name] } };
    addFragmentAt(doc, fragmentOf(pick(patternsFor(topology), b), topology), spot);
  },
  duplicate(doc, a, b) {
    select(doc, [...new Set([a, b, a + 1].map((index) => nodeOf(doc, index).key))]);
    duplicateSelection(doc);
  },
  rename: (doc, a, b) => renameNodeTo(doc, nodeOf(doc, a).key, `${'much-longer-'.repeat(1 + (b % 4))}${a}`),
  undo: (doc) => undo(doc),
};

test('a condition on a short line leaves the line straight and every card in its place', async () => {
  const doc = (await laidOut())();
  const { positions } = doc.state().arrangement;
  const { key } = doc.state().topology.edges.find(({ to }) => to === 'checker')!;
  dispatch(doc, updateEdge(key, { when: 'writer.done == yes' }));
  expect(currentScene(doc).routes.get(key)).toMatchObject({ points: { length: 2 }, labelBox: { height: 20 } });
  expect(doc.state().arrangement.positions).toEqual(positions);
});

test('opened with its positions alone, as from a link, a design gets the lines of its layout back', async () => {
  const first = (await laidOut())();
  const { reading, arrangement } = first.state();
  const waysIn = (doc: OpenDocument) =>
    new Map([...currentScene(doc).routes].map(([key, { points }]) => [key, points]));
  const seen = waysIn(first);
  const toOpen = { fileName: 'desk.at', source: reading.source, arrangement: { ...arrangement, routes: new Map() } };
  const doc = openDocument(first.workspace, toOpen) as OpenDocument;
  expect(waysIn(doc)).not.toEqual(seen);
  await vi.waitUntil(() => doc.state().arrangement.routes.size > 0, { timeout: 30_000 });
  expect(waysIn(doc)).toEqual(seen);
  expect(doc.state().history.undo).toEqual([]);
});

test('after any gestures, no line runs through a card and no label lies under anything', async () => {
  const open = await laidOut();
  const gesture = fc.tuple(fc.constantFrom(...Object.keys(GESTURES)), fc.nat(9999), fc.nat(9999));
  let changes = 0;
  const property = fc.property(fc.array(gesture, { maxLength: 10, size: 'max' }), (gestures) => {
    const doc = open();
    for (const [name, a, b] of gestures) {
      const before = currentScene(doc);
      GESTURES[name](doc, a, b);
      const scene = currentScene(doc);
      if (scene !== before) changes++;
      expect(clashesIn(scene.diagram, scene)).toEqual([]);
    }
  });
  fc.assert(property, { seed: SEED, numRuns: 100 });
  expect(changes).toBeGreaterThan(200);
});
