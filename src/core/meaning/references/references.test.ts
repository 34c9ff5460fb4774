import { expect, test } from 'vitest';
import { readText } from '../../testing/edit';
import { allReferences, declarationOf, fieldReferences, mapFieldUses, mapNodeUses, referencesTo } from '.';

const { topology } = readText(`topology t : [pipeline] {
  meta { error-handler: fixer }
  roles { review: "Reads closely"
    fixer: "Mends" }
  memory { store notes { type: semantic } }
  mcp-servers { maps { type: stdio } }
  skill atlas { agent: fixer }
  schema verdict { ok: boolean }
  agent reviewer-1 {
    memory: [notes, lost]
    skills: [atlas]
    tools: [Read, mcp.maps.*, mcp__maps__route, mcp.mapsquest.find]
    on-fail: fallback fixer
    outputs: verdict
    hooks { hook locate { server: "maps" } }
  }
  agent fixer { skip: reviewer-1.ok == "fixer.done" }
  flow { reviewer-1 -> fixer [when reviewer-1.ok == false] }
}`);

test('says which block names what, in which field, and where that is declared', () => {
  const rows = fieldReferences(topology).map((reference) => {
    const { holder, field, name } = reference;
    return `${holder.name ?? holder.kind}.${field}: ${declarationOf(topology, reference)?.kind ?? 'no'} ${name}`;
  });
  expect(rows.toSorted()).toEqual([
    'atlas.agent: agent fixer',
    'fixer.skip: agent reviewer-1',
    'locate.server: server maps',
    'meta.error-handler: agent fixer',
    'reviewer-1.memory: no lost',
    'reviewer-1.memory: store notes',
    'reviewer-1.on-fail: agent fixer',
    'reviewer-1.skills: skill atlas',
    'reviewer-1.tools: no mapsquest',
    'reviewer-1.tools: server maps',
    'reviewer-1.tools: server maps',
  ]);
});

test('a field that must name one kind of node does not lead to another kind', () => {
  expect(declarationOf(topology, { refers: 'gate', name: 'fixer' })).toBeUndefined();
});

test('knows the uses in edges, conditions, roles and schemas', () => {
  const through = (refers: string, name: string) => referencesTo(topology, refers, name).map((use) => use.through);
  expect(through('node', 'fixer')).toEqual(['field', 'field', 'field', 'edge', 'role-key']);
  expect(through('agent', 'reviewer-1')).toEqual(['field', 'edge', 'condition']);
  expect(through('role', 'review')).toEqual(['own-name']);
  expect(through('schema', 'verdict')).toEqual(['field']);
});

test('knows the tasks that the instructions of a step show', () => {
  const steps = [{ name: 'A', action: { kind: 'Pool', instructions: { inline: 'Give [{"kind": "A"}]' } }, next: [] }];
  expect(referencesTo(readText(JSON.stringify({ steps })).topology, 'node', 'A')).toMatchObject([
    { through: 'example', within: { from: 16, to: 17 } },
  ]);
});

test('rewriting reaches each use that the index lists', () => {
  const renamed = mapFieldUses(
    mapNodeUses(topology, (name) => `new-${name}`),
    'server',
    (name) => `new-${name}`,
  );
  const uses = allReferences(renamed).filter(
    ({ refers, through }) => ['node', 'agent', 'server'].includes(refers) && through !== 'role-key',
  );
  expect(uses).toHaveLength(11);
  expect(uses.filter(({ name }) => !name.startsWith('new-'))).toEqual([]);
});
