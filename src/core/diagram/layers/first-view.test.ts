import Elk from 'elkjs/lib/elk.bundled.js';
import { expect, test } from 'vitest';
import { corpusFiles, corpusText } from '../../testing/corpus';
import { readText } from '../../testing/edit';
import { autoLayout } from '../auto-layout';
import { NAME_TYPE } from '../card-face';
import { extentOf, zoomToFit } from '../fit';
import { placedBy } from '../routes';
import { firstLayers, layeredDiagram } from './index';

test.for(corpusFiles('at', /\.at$/))(
  'with its first layers, %s can be read and its orchestrator is tied in',
  async (path) => {
    const { topology } = readText(corpusText(path));
    const diagram = layeredDiagram(topology, firstLayers(topology));
    const arrangement = await autoLayout(diagram, undefined, (graph) => new Elk().layout(graph));
    const extent = extentOf(placedBy(diagram, arrangement));
    const orchestrator = diagram.cards.find(({ kind }) => kind === 'orchestrator')?.key;
    expect(!orchestrator || diagram.lines.some(({ source, target }) => [source, target].includes(orchestrator))).toBe(
      true,
    );
    expect(extent ? zoomToFit(extent) * NAME_TYPE.size : Infinity).toBeGreaterThanOrEqual(11);
  },
);
