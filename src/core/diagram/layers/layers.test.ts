import { describe, expect, test } from 'vitest';
import { edited, readText, refusalOf } from '../../testing/edit';
import { attach, removeLayerParts, renameSatellite } from './edit';
import {
  describeTie,
  firstLayers,
  followSatellites,
  layeredDiagram,
  LAYERS,
  parseLayers,
  tieAt,
  touchedBy,
  type Layer,
} from './index';
import { scheduleInWords } from './schedule-words';

const BAKERY = `topology bakery : [pipeline] {
  meta {
    error-handler: owner
  }
  orchestrator {
    model: opus
    handles: [deliver]
  }
  memory {
    store recipes {
      type: semantic
      path: "recipes/"
    }
  }
  mcp-servers {
    oven {
      type: stdio
    }
  }
  tools {
    tool scales {
      script: "scales.sh"
    }
  }
  machines {
    machine kitchen {
      os: linux
    }
  }
  agent mixer {
    model: opus
    phase: 1
    memory: [recipes]
    tools: [Read, scales]
    writes: ["work/dough.md"]
    on-fail: fallback owner
  }
  agent baker {
    model: opus
    phase: 1
    tools: [mcp.oven.*]
    reads: ["work/dough.md", "recipes"]
    machine: "kitchen"
    hooks {
      hook timer {
        on: Stop
      }
    }
  }
  agent owner {
    model: opus
    compensates: baker
  }
  group tasting {
    members: [mixer, baker]
  }
  action deliver {
    kind: inline
  }
  schedule {
    job dawn {
      cron: "30 4 * * *"
      agent: mixer
    }
  }
  triggers {
    command bake {
      pattern: "/bake"
    }
  }
  flow {
    mixer -> baker -> deliver
  }
}
`;
const topologyOf = (text: string) => readText(text).topology;

function shownIn(text: string, layer: Layer) {
  const topology = topologyOf(text);
  const { lines } = layeredDiagram(topology, [layer]);
  return lines
    .flatMap(({ key, relation }) => (relation ? describeTie(topology, tieAt(topology, key)!) : []))
    .toSorted();
}

test.each<[Layer, string[]]>([
  ['starts', ['/bake starts mixer', 'dawn starts mixer']],
  [
    'uses',
    [
      'baker has as its machine kitchen',
      'baker reads recipes',
      'baker uses oven',
      'mixer uses recipes',
      'mixer uses scales',
    ],
  ],
  ['files', ['dough.md is read by baker', 'mixer writes dough.md']],
  [
    'controls',
    [
      'orchestrator delegates to mixer',
      'orchestrator handles deliver',
      'tasting has the member baker',
      'tasting has the member mixer',
    ],
  ],
  ['failure', ['Any other error goes to owner', 'mixer falls back to owner', 'owner compensates baker']],
  ['hooks', ['baker has the hook timer']],
])('the layer %s', (layer, expected) => expect(shownIn(BAKERY, layer)).toEqual(expected));

test('a hub, a phase and the hooks of a Barnum step', () => {
  const sessions = BAKERY.replaceAll('phase: 1', 'runs: session').replace('flow {', 'flow {\n    talk: hub mixer');
  expect(shownIn(sessions, 'controls')).toContain('mixer is the hub for baker');
  expect(layeredDiagram(topologyOf(BAKERY), ['frames']).frames).toMatchObject([
    { title: 'Phase 1', members: ['agent:mixer', 'agent:baker'] },
  ]);
  const config = JSON.stringify({ steps: [{ name: 'Mix', pre: 'weigh.sh', finally: 'wash.sh', next: [] }] });
  expect(shownIn(config, 'hooks')).toEqual(['Mix has the hook finally', 'pre runs before Mix']);
});

test('a layer that is off leaves marks, and a selection still reaches past what is not drawn', () => {
  const topology = topologyOf(BAKERY);
  const marksWith = (layers: readonly Layer[]) =>
    layeredDiagram(topology, layers)
      .cards.find(({ name }) => name === 'mixer')!
      .badges!.map(({ text }) => text);
  expect(marksWith([])).toEqual(expect.arrayContaining(['mixer uses recipes', 'dawn starts mixer', 'Phase 1']));
  expect(marksWith(LAYERS)).toEqual([]);
  const touched = touchedBy(topology, 'agent:mixer', []);
  expect([touched.get('agent:baker'), touched.get('agent:owner')]).toEqual([['recipes', 'dough.md'], ['fallback']]);
});

describe('editing', () => {
  test.each([
    ['store:recipes', 'agent:owner', /compensates: baker\s+memory: \[recipes\]/],
    ['server:oven', 'agent:owner', /mcp-servers: \[oven\]/],
    ['job:dawn', 'agent:baker', /"30 4 \* \* \*"\s+agent: baker/],
    ['job:dawn', 'action:deliver', /"30 4 \* \* \*"\s+action: deliver\s+\}/],
    ['tool:scales', 'agent:baker', /\[mcp\.oven\.\*, scales\]/],
    ['agent:owner', 'file:work/dough.md', /compensates: baker\s+writes: \["work\/dough.md"\]/],
  ])('%s is attached to %s', (from, to, expected) => expect(edited(BAKERY, attach(from, to))).toMatch(expected));

  test('what would change nothing, or take tools away, is refused', () => {
    expect(refusalOf(BAKERY, attach('store:recipes', 'agent:mixer'))).toBe('That is so already: mixer uses recipes.');
    expect(refusalOf(BAKERY, attach('tool:scales', 'agent:owner'))).toMatch(/may use every tool already/);
    expect(refusalOf(BAKERY, attach('store:recipes', 'action:deliver'))).toMatch(/No field of an action/);
    expect(refusalOf(BAKERY, removeLayerParts(['tie:uses agent:baker > server:oven']))).toMatch(/only tool/);
    expect(refusalOf(BAKERY, removeLayerParts(['tie:starts command:bake > agent:mixer']))).toMatch(/No field says/);
  });

  test('deleting takes the uses along, and leaves a path that led into a store', () => {
    const text = edited(
      BAKERY,
      removeLayerParts(['store:recipes', 'tool:scales', 'tie:failure agent:mixer > agent:owner']),
    );
    expect(text).not.toMatch(/store recipes|memory: |scales|on-fail/);
    expect(text).toContain('reads: ["work/dough.md", "recipes"]');
  });

  test.each([
    [
      'store:recipes',
      'book',
      'store:book',
      BAKERY.replace('store recipes', 'store book').replace('[recipes]', '[book]'),
    ],
    ['server:oven', 'stove', 'server:stove', BAKERY.replaceAll('oven', 'stove')],
    ['tool:scales', 'cup', 'tool:cup', BAKERY.replace('tool scales', 'tool cup').replace(', scales]', ', cup]')],
    ['file:work/dough.md', 'mix.md', 'file:mix.md', BAKERY.replaceAll('work/dough.md', 'mix.md')],
  ])('%s is renamed wherever it is named', (key, name, newKey, expected) => {
    expect(edited(BAKERY, renameSatellite(key, name))).toBe(expected);
    expect([...followSatellites(topologyOf(BAKERY), topologyOf(expected))]).toEqual([[key, newKey]]);
  });
});

test.each([
  ['30 4 * * *', 'Daily at 04:30'],
  ['0 9 * * 1', 'Mondays at 09:00'],
  ['0 */2 * * *', 'Every 2 hours'],
  ['*/15 * * * *', 'Every 15 minutes'],
  ['*/7 * * * *', '*/7 * * * *'],
  ['0 9 1 * *', '0 9 1 * *'],
])('the cron line %s reads %s', (cron, words) => expect(scheduleInWords(cron, undefined)).toBe(words));

test('names of layers', () => {
  expect(['all', 'none', 'uses, Starts', 'use'].map(parseLayers)).toEqual([LAYERS, [], ['starts', 'uses'], undefined]);
});

test('a crowded design opens without the layers that add cards', () => {
  const idle = Array.from({ length: 20 }, (_, index) => `  agent helper-${index} {\n    model: opus\n  }\n`).join('');
  expect(firstLayers(topologyOf(BAKERY))).toEqual(['starts', 'uses', 'controls', 'failure', 'hooks']);
  expect(firstLayers(topologyOf(BAKERY.replace('  flow {', `${idle}  flow {`)))).toEqual(['controls', 'failure']);
});
