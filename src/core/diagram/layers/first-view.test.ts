import Elk from 'elkjs/lib/elk.bundled.js';
import { expect, test } from 'vitest';
import { corpusFiles, corpusText } from '../../testing/corpus';
import { readText } from '../../testing/edit';
import { autoLayout } from '../auto-layout';
import { NAME_TYPE } from '../card-face';
import { extentOf, zoomToFit } from '../fit';
import { LABEL_TYPE } from '../labels';
import { placedBy } from '../routes';
import { clashesIn } from '../testing/clashes';
import { firstLayers, layeredDiagram } from './index';

test.for(corpusFiles('at', /\.at$/))(
  'with its first layers, %s can be read and its orchestrator is tied in',
  async (path) => {
    const { topology } = readText(corpusText(path));
    const diagram = layeredDiagram(topology, firstLayers(topology));
    const arrangement = await autoLayout(diagram, undefined, (graph) => new Elk().layout(graph));
    const placed = placedBy(diagram, arrangement);
    const extent = extentOf(placed);
    expect(clashesIn(diagram, placed)).toEqual([]);
    const orchestrator = diagram.cards.find(({ kind }) => kind === 'orchestrator')?.key;
    expect(!orchestrator || diagram.lines.some(({ source, target }) => [source, target].includes(orchestrator))).toBe(
      true,
    );
    const zoom = extent ? zoomToFit(extent) : 1;
    expect(zoom * NAME_TYPE.size).toBeGreaterThanOrEqual(11);
    expect(zoom * LABEL_TYPE.size).toBeGreaterThanOrEqual(9);
  },
);
