import { describe, expect, test } from 'vitest';
import { occurrenceAt, definitionsAt, referencesAt, rename } from '.';
import { hoverAt } from '../document/cursor-help';
import { applyCommand } from '../document/apply-command';
import { mirrorEdit, mirrorOf } from '../document/convert/mirror';
import { withTypedRenames } from '../document/typed-renames';
import { roleOf } from '../meaning/references';
import { isRefusal } from '../model/command';
import { withEnumValues } from '../model/schema/edit';
import { withMember } from '../model/schema/json-path';
import { edited, readText, refusalOf } from '../testing/edit';
import { updateEdge } from '../commands/edges';
import { renameEntry } from '../commands/entries';
import { extractFragment, insertFragment } from '../commands/fragments';
import { removeElements, renameNode } from '../commands/nodes';
import { renameField } from '../commands/schema-renames';
import { retypeAt, updateSchemaAt } from '../commands/schemas-fields';

/** `«name»` marks each use. From any of them, find-references gives just these, and a rename changes just these. */
function expectUses(marked, newName = 'fresh') {
  const text = marked.replaceAll(/[«»]/g, '');
  const offsets = [...marked.matchAll(/«/g)].map(({ index }, count) => index - 2 * count);
  const reading = readText(text);
  for (const offset of offsets) {
    expect(referencesAt(reading, offset).map(({ from }) => from)).toEqual(offsets);
    expect(definitionsAt(reading, offset)).not.toEqual([]);
    const renamed = edited(text, rename(occurrenceAt(reading, offset).named, newName));
    expect(renamed).toBe(marked.replaceAll(/«.*?»/g, newName));
  }
}

const config = (schema, instructions = 'Go.') =>
  JSON.stringify(
    {
      entrypoint: 'A',
      steps: [
        { name: 'A', action: { kind: 'Pool', instructions: { inline: instructions } }, next: ['B'] },
        { name: 'B', value_schema: schema, action: { kind: 'Pool', instructions: { inline: 'Do.' } }, next: [] },
      ],
    },
    null,
    2,
  );

describe('in a config', () => {
  test('a field, wherever a schema of the same value names it', () =>
    expectUses(
      config({
        required: ['«id»'],
        properties: {
          '«id»': { type: 'string' },
          other: { $ref: '#/properties/«id»' },
          inner: { required: ['id'], properties: { id: { const: 'id' } } },
          children: { items: { $ref: '#' }, default: [{ '«id»': 'id' }] },
        },
        oneOf: [{ required: ['«id»'] }, { not: { required: ['other', '«id»'] } }, { $ref: '#/$defs/base' }],
        if: { properties: { '«id»': { minLength: 1 } } },
        dependentRequired: { '«id»': ['other'], other: ['«id»'] },
        examples: [{ '«id»': 'x', inner: { id: 'id' } }],
        $defs: { base: { properties: { '«id»': true } }, unused: { properties: { id: true } } },
      }),
    ));

  test('a field in the examples of instructions, which need not be JSON', () =>
    expectUses(
      config(
        { properties: { lines: { items: { properties: { '«id»': {} } } }, id: {} } },
        'Give an id: [{"kind": "B", "value": {"id": <id>, "lines": [{"«id»": 1}, {«id»: "id", ...}]}}] or {"kind": "A", "value": {"lines": [{"id": 1}]}}',
      ),
    ));

  test('a value of an enum', () =>
    expectUses(
      config(
        {
          properties: { size: { $ref: '#/$defs/size', default: '«low»' }, note: { default: 'low' } },
          if: { properties: { size: { const: '«low»' } } },
          $defs: { size: { enum: ['«low»', 'high'] } },
        },
        '[{"kind": "B", "value": {"size": "«low»", "note": "low"}}, {"value": {"size": "high | «low»"}, "kind": "B"}]',
      ),
    ));

  test.each(['$defs', 'definitions'])('a name under %s', (keyword) =>
    expectUses(
      config({
        properties: { line: { $ref: `#/${keyword}/«line»` }, b: { $ref: `#/${keyword}/«line»/properties/line` } },
        [keyword]: { '«line»': { properties: { line: { $ref: `#/${keyword}/«line»` } } } },
      }),
    ),
  );

  test('a name is escaped in a pointer, and must be free in each branch', () => {
    const text = config({ properties: { a: {}, b: { $ref: '#/properties/a' } }, anyOf: [{ properties: { c: {} } }] });
    const field = { key: 'agent:B', slot: 'inputSchema', path: ['properties', 'a'] };
    expect(edited(text, renameField(field, 'x/y z'))).toContain('"#/properties/x~1y%20z"');
    expect(refusalOf(text, renameField(field, 'c'))).toBe('There is already a field called "c".');
  });

  test('a copied step asks for the copies of its successors', () => {
    const text = config({}, '[{"kind": "B", "value": {}}]');
    const copy = insertFragment(extractFragment(readText(text).topology, ['agent:A', 'agent:B']));
    expect(edited(text, copy).match(/kind\\": \\"\w+/g)).toEqual(['kind\\": \\"B', 'kind\\": \\"B2']);
  });

  test('moving the end of an edge does not list a step twice', () => {
    const text = config({}).replace('"B"\n', '"B", "A"\n');
    expect(refusalOf(text, updateEdge('edge:A -> A', { to: 'B' }))).toBe('"A" already lists "B" in its next steps.');
    expect(refusalOf(text, updateEdge('edge:A -> A', { from: 'B' }))).toBeUndefined();
  });

  test('deleting the entry step says that the entrypoint went with it', () => {
    const noticeOf = (key) => applyCommand(readText(config({})), removeElements([key])).notice;
    expect(noticeOf('agent:A')).toMatch(/^"A" was the entrypoint/);
    expect(noticeOf('agent:B')).toBeUndefined();
  });
});

const DESIGN = `topology t : [pipeline] {
  mcp-servers { maps { type: stdio } }
  schemas {
    schema grade { points: number }
  }
  agent a {
    tools: [mcp.maps.*, mcp__maps__route, mcp.mapsquest.find]
    outputs { mark: good | poor }
    output-schema {
      mark: good | poor
      overall: grade
    }
  }
  agent b { outputs { mark: good | poor
    why: string } }
  agent c { skip: a.mark == poor }
  flow {
    a -> c [when a.mark == good]
    b -> c [when b.mark == good]
  }
}
`;
const MARK = { key: 'agent:a', slot: 'outputSchema', path: ['properties', 'mark'] };

describe('in a design', () => {
  test('a server, also in the names of its tools', () => {
    expectUses(DESIGN.replaceAll(/maps(?!q)/g, '«maps»'));
    expect(edited(DESIGN, renameEntry('document', ['mcp-servers', 'maps'], 'atlas'))).toBe(
      DESIGN.replaceAll(/maps(?!q)/g, 'atlas'),
    );
  });

  test('a new type or value reaches both twins of a field', () => {
    const widen = updateSchemaAt(MARK, (old) => withEnumValues(old, ['good', 'poor', 'fair']));
    expect(edited(DESIGN, widen).match(/good \| poor \| fair/g)).toHaveLength(2);
    expect(edited(DESIGN, retypeAt(MARK, { type: 'boolean' })).match(/mark: boolean/g)).toHaveLength(2);
  });

  test('a field that is typed over keeps its carried keywords and its conditions', () => {
    const described = readText(
      edited(
        DESIGN,
        updateSchemaAt(MARK, (old) => withMember(old, 'description', 'By eye')),
      ),
    );
    const typed = readText(described.source.text.replace('      mark:', '      look:'));
    const { topology } = withTypedRenames(described, typed);
    expect(topology.nodes[0].outputSchema.properties.look.description).toBe('By eye');
    expect(topology.edges.map(({ when }) => when)).toEqual(['a.look == good', 'b.mark == good']);
  });
});

describe('in the mirror', () => {
  function renamedInMirror(text, find, name) {
    const source = readText(text);
    const mirror = mirrorOf(source);
    const offset = find.exec(mirror.source.text).indices[1][0];
    expect(hoverAt(mirror, offset)).toBeDefined();
    expect(definitionsAt(mirror, offset)).not.toEqual([]);
    const result = applyCommand(mirror, rename(occurrenceAt(mirror, offset).named, name));
    return isRefusal(result) ? result.refusal : edited(text, mirrorEdit(mirror, result.reading));
  }

  test.each([
    [/"value_schema".*?"(mark)"/ds, DESIGN.replace(/mark(.*?)mark/s, 'fresh$1fresh').replaceAll('a.mark', 'a.fresh')],
    [
      /"value_schema".*"(mark)",\s*"why"/ds,
      DESIGN.replace('b { outputs { mark', 'b { outputs { fresh').replace('b.mark', 'b.fresh'),
    ],
    [
      /"value_schema".*?"(good)"/ds,
      DESIGN.replace(/good(.*?)good/s, 'fresh$1fresh').replace('a.mark == good', 'a.mark == fresh'),
    ],
    [/"value_schema".*?"#\/\$defs\/(grade)"/ds, DESIGN.replaceAll('grade', 'fresh')],
    [/"schemas".*?"properties".*?"(points)"/ds, DESIGN.replace('points', 'fresh')],
    [/"\$defs".*?"(points)"/ds, DESIGN.replace('points', 'fresh')],
  ])('a generated name stands for the one in the design: %s', (find, after) => {
    expect(renamedInMirror(DESIGN, find, 'fresh')).toBe(after);
  });

  const schema = (field, value) => ({
    type: 'object',
    required: [field],
    properties: { [field]: { $ref: '#/$defs/scale', description: 'How big' } },
    $defs: { scale: { enum: [value, 'high'] } },
    oneOf: [{ required: [field] }],
  });
  test.each([
    [/\n\s*(size):/d, schema('fresh', 'low')],
    [/size: (low)/d, schema('size', 'fresh')],
  ])("a name in the DSL stands for the one in the config's schema: %s", (find, after) => {
    expect(JSON.parse(renamedInMirror(config(schema('size', 'low')), find, 'fresh'))).toEqual(
      JSON.parse(config(after)),
    );
  });
});

describe('an agent keeps its role', () => {
  const design = (roles, ...agents) => `roles {\n${roles}\n}\n${agents.map((name) => `agent ${name} {}\n`).join('')}`;
  const rolesOf = (text) => {
    const { topology } = readText(text);
    return Object.fromEntries(topology.nodes.map(({ name }) => [name, roleOf(topology, name)?.value]));
  };

  test.each([
    [['reviewer-1'], 'security', 'security: "R"'],
    [['reviewer-1', 'reviewer-2'], 'security', 'reviewer: "R"\nsecurity: "R"'],
    [['reviewer-1'], 'reviewer-x', 'reviewer: "R"'],
  ])('%j, renamed to %s', ([first, ...others], name, roles) => {
    expect(edited(design('reviewer: "R"', first, ...others), renameNode(`agent:${first}`, name))).toBe(
      design(roles, name, ...others),
    );
  });

  test('and takes none from another whose name begins with the new one', () => {
    const text = edited(design('rev: "R"\ns: "S"', 'rev-1', 'security'), renameNode('agent:rev-1', 'sec'));
    expect(rolesOf(text)).toEqual({ sec: 'R', security: 'S' });
  });

  test.each([
    ['agent other {}\n', { other: undefined, 'reviewer-1': 'R' }],
    ['agent reviewer-9 {}\n', { 'reviewer-9': undefined, 'reviewer-1': 'R' }],
    [design('reviewer: "Other"', 'reviewer-1'), { 'reviewer-1': 'Other', 'reviewer-2': 'R' }],
    [design('reviewer-1: "Other"'), { 'reviewer-2': 'R' }],
  ])('through the clipboard into %j', (target, roles) => {
    const { topology } = readText(design('reviewer: "R"\nwriter: "W"', 'reviewer-1', 'writer'));
    const copied = edited('', insertFragment(extractFragment(topology, ['agent:reviewer-1'])));
    expect(copied).not.toContain('writer');
    expect(rolesOf(edited(target, insertFragment(readText(copied).topology)))).toEqual(roles);
  });
});
