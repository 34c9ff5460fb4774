import { expect, test } from 'vitest';
import { detectFormat, read } from '../document/read';
import { NO_FILES } from '../model/reading';
import { diagramOf } from '../diagram/diagram';
import { payloadOf } from './data-flow';
import { findNodes } from './search';
import { reachOf } from './stream';

const topologyOf = (text: string) => read({ format: detectFormat(undefined, text), text, files: NO_FILES }).topology;

const desk = topologyOf(`topology desk : [pipeline] {
  agent pre-review { model: haiku
    tools: [Read]
    writes: ["out/", "notes.md"]
    outputs: { ok: yes | no }
  }
  agent reviewer { model: opus
    tools: [Read, Bash]
    reads: ["./out/a.md", "notes.md.bak"]
  }
  agent review { model: opus }
  agent basher { model: haiku
    disallowed-tools: [Read]
  }
  gates {
    gate lint { after: reviewer
      before: review
    }
  }
  flow {
    pre-review -> reviewer -> review
    pre-review -x-> basher
  }
}`);

const found = (query: string) => findNodes(desk, query).map(({ node, reasons }) => [node.name, ...reasons].join(': '));

test('ranks a whole name over its start, its start over a part, and a name over a field', () => {
  expect(found('REVIEW')).toEqual(['review', 'reviewer', 'pre-review']);
  expect(found('bash')).toEqual(['basher', 'reviewer: tool Bash']);
});

test('needs every word, and does not take a forbidden tool for one that is used', () => {
  expect(found(' read  haiku ')).toEqual(['pre-review: tool Read: model haiku']);
  expect(found('(')).toEqual([]);
  expect(found('')).toHaveLength(5);
});

test('follows gates and error edges, one way only', () => {
  const cards = (key: string, stream: 'upstream' | 'downstream') =>
    Object.fromEntries(reachOf(diagramOf(desk), [key], stream).cards);
  expect(cards('agent:review', 'upstream')).toEqual({
    'agent:review': 0,
    'gate:lint': 1,
    'agent:reviewer': 2,
    'agent:pre-review': 3,
  });
  expect(cards('agent:pre-review', 'downstream')).toMatchObject({ 'agent:basher': 1, 'agent:review': 3 });
  expect(cards('agent:basher', 'downstream')).toEqual({ 'agent:basher': 0 });
});

test('an edge carries the output and the files that both ends name', () => {
  expect(desk.edges.map((edge) => payloadOf(desk, edge))).toEqual([['{ok}', 'a.md'], [], []]);
});

test('a Barnum edge carries what its target takes', () => {
  const config = topologyOf(`{"steps": [{"name": "A", "next": ["B"]},
    {"name": "B", "value_schema": {"type": "object", "properties": {"id": {}}}}]}`);
  expect(payloadOf(config, config.edges[0])).toEqual(['{id}']);
});
