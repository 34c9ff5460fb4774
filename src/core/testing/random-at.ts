import fc from 'fast-check';

const NAMES = ['draft', 'review', 'review-two', 'ship', 'b_2'];
const name = fc.constantFrom(...NAMES);
const comment = fc.constantFrom('', '', '', '  # why } not', ' # "odd');

const FIELDS = [
  ['model: opus'],
  ['model: "haiku"'],
  ['description: "Has # and {braces}"'],
  ['tools: [Read, "Grep"]'],
  ['tools: [', '\tRead,  # first', '\tGrep', ']'],
  ['outputs: {', '\tverdict: pass | fail', '}'],
  ['outputs: result'],
  ['output-schema {', '\t# about n', '\tn: ? number  # unit', '\ttags?: array of string', '}'],
  ['prompt {', '\t# Heading', '', '\tUse {this}.', '}'],
  ['prompt { Short. }'],
  ['retry { max: 2, backoff: linear }'],
  ['retry: 3'],
  ['on-fail: fallback ship'],
  ['mystery: 12'],
];

const block = (header: string, lines: string[]) => [`${header} {`, ...lines.map((line) => line && `\t${line}`), '}'];

const node = fc
  .tuple(
    fc.constantFrom('agent', 'agent', 'action', 'human'),
    fc.array(fc.constantFrom(...FIELDS), { maxLength: 4 }),
    comment,
    fc.nat(4),
  )
  .map(([kind, fields, note, shape]) => (id: string) => {
    if (shape === 0) return [`${kind} ${id} { ${fields.filter((lines) => lines.length === 1).join(' ')} }${note}`];
    const lines = fields.flatMap((field) => (field.length === 1 ? [field[0] + note] : field));
    return [...(shape === 1 ? [`# About ${id}`] : []), ...block(`${kind} ${id}`, lines)];
  });

const group = fc.oneof(
  name,
  name,
  fc.uniqueArray(name, { minLength: 2, maxLength: 3 }).map((names) => `[${names.join(', ')}]`),
);
const statement = fc
  .tuple(
    fc.array(group, { minLength: 2, maxLength: 4 }),
    fc.constantFrom(' -> ', '->', '   -> ', ' -x-> ', ' -x[Slow]-> '),
    fc.constantFrom('', '', '   [when review.verdict == "pass"]', ' [when draft.n > 2, max 3]', ' [max 2] [race]'),
    comment,
  )
  .map(([groups, arrow, attributes, note]) => groups.join(arrow) + attributes + note);

const SECTIONS = [
  block('meta', ['version: "1.0.0"', 'error-handler: ship']),
  block('schemas', block('result', ['score: number', 'items: list'])),
  block('schemas', [...block('schema result', ['score: number', 'part: piece']), 'schema piece { id: string }']),
  block('gates', block('gate check', ['after: draft', 'before: [review, ship]'])),
  ['gates { gate quick { after: review } }'],
  ['orchestrator { model: opus handles: [ship] }'],
  ['roles {', '\treview: "Reviews"', '}'],
  ['import "./x.at" as x sha256: "ab"'],
  ['# ---- a divider ----'],
];

/** Sound `.at` text in a mix of spellings and layouts. */
export const atText = fc
  .record({
    nodes: fc.array(node, { maxLength: NAMES.length }),
    sections: fc.uniqueArray(fc.constantFrom(...SECTIONS), {
      maxLength: 4,
      selector: (lines) => lines[0].split(' ')[0],
    }),
    flow: fc.option(fc.array(statement, { maxLength: 4 })),
    root: fc.constantFrom('topology t : [pipeline]', 'topology t : [pipeline]', 'fragment', undefined),
    gap: fc.constantFrom([], ['']),
    indent: fc.constantFrom('  ', '    ', '\t', ''),
    lineBreak: fc.constantFrom('\n', '\r\n'),
    bom: fc.constantFrom('', '\uFEFF'),
  })
  .map(({ nodes, sections, flow, root, gap, indent, lineBreak, bom }) => {
    const blocks = [
      ...sections,
      ...nodes.map((make, index) => make(NAMES[index])),
      ...(flow ? [block('flow', flow)] : []),
    ];
    const body = blocks.flatMap((lines) => [...gap, ...lines]);
    const lines = ['# Header', ...(root ? block(root, body) : body), ''];
    return bom + lines.map((line) => line.replaceAll('\t', indent)).join(lineBreak);
  });
