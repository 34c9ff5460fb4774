import fc from 'fast-check';

const NAMES = ['a', 'b', 'c', 'd', 'e', 'f'];
const name = fc.constantFrom(...NAMES);
const sometimes = (text: fc.Arbitrary<string>, oneIn: number) =>
  fc.oneof({ weight: oneIn - 1, arbitrary: fc.constant('') }, { weight: 1, arbitrary: text });
const oneOf = (...texts: string[]) => fc.constantFrom(...texts);

const comparison = oneOf('v == x', 'v == y', 'v != x', 'n > 1', 'n <= 1');
const condition = fc.tuple(name, comparison).map((parts) => parts.join('.'));
const fallback = name.map((other) => `fallback ${other}`);
const join = oneOf('all', 'any', '2-of-3', 'all-done', 'none-failed').map((kind) => `join: ${kind}`);
const OUTPUT = 'output-schema {\nv: x | y\nn: number\n}';

const node = fc
  .tuple(
    fc.oneof(
      { weight: 5, arbitrary: fc.constant(['agent', `model: opus\n${OUTPUT}`]) },
      { weight: 1, arbitrary: fc.constant(['agent', 'model: opus']) },
      { weight: 1, arbitrary: fc.constant(['action', 'kind: inline\ncommands: ["true"]']) },
      {
        weight: 1,
        arbitrary: fc
          .oneof(oneOf('halt', 'skip'), fallback)
          .map((then) => ['human', `timeout: 1h\non-timeout: ${then}`]),
      },
    ),
    sometimes(join, 3),
    sometimes(
      fc.oneof(oneOf('skip', 'continue', 'retry', 'halt'), fallback).map((policy) => `on-fail: ${policy}`),
      3,
    ),
    sometimes(oneOf('retry: 1', 'retry: 2', 'retry {\nmax: 2\nnon-retryable: [Slow, InvalidOutput]\n}'), 4),
    sometimes(
      condition.map((text) => `skip: ${text}`),
      7,
    ),
  )
  .map(
    ([[kind, own], ...fields]) =>
      (id: string) =>
        [`${kind} ${id} {`, own, ...fields.filter(Boolean), '}'].join('\n'),
  );

const edge = fc
  .record({
    from: fc.nat(NAMES.length - 2),
    hop: fc.integer({ min: 1, max: 3 }),
    isBack: fc.nat(5).map((roll) => roll === 5),
    arrow: sometimes(oneOf('-x->', '-x[Slow]->', '-x[Timeout]->'), 7),
    when: sometimes(
      fc.oneof(
        comparison.map((text) => `SOURCE.${text}`),
        comparison.map((text) => `SOURCE.${text}`),
        condition,
      ),
      4,
    ),
    max: fc.integer({ min: 1, max: 3 }),
    extra: sometimes(oneOf('race', 'race', 'tolerance: 1', 'weight 0.3', 'weight 0.7', 'max 1', 'finish'), 5),
  })
  .map(({ from, hop, isBack, arrow, when, max, extra }) => {
    const ends = [NAMES[from], NAMES[Math.min(from + hop, NAMES.length - 1)]];
    const [source, target] = isBack ? ends.toReversed() : ends;
    const attributes = [when && `when ${when.replace('SOURCE', source)}`, isBack ? `max ${max}` : extra].filter(
      Boolean,
    );
    return `${source} ${arrow || '->'} ${target} ${attributes.length > 0 ? `[${attributes.join(', ')}]` : ''}`;
  });

const gate = fc
  .tuple(
    fc.oneof(name, name, name, fc.constant('g0'), fc.constant('[a, b]'), fc.constant('')),
    fc.oneof(name, fc.constant('[c, d]'), fc.constant('')),
    oneOf('run: "true"', 'run: "true"', 'checks: [spelling]'),
    oneOf('', 'on-fail: bounce-back', 'on-fail: bounce-back', 'behavior: advisory', 'retry: 1', 'on-fail: fallback f'),
  )
  .map(
    ([after, before, ...fields]) =>
      (id: string) =>
        [`gate ${id} {`, after && `after: ${after}`, before && `before: ${before}`, ...fields, '}']
          .filter(Boolean)
          .join('\n'),
  );

/** The `.at` text of a design that uses every kind of routing. Its loops are bounded, but it need not make sense. */
export const designText = fc
  .record({
    nodes: fc.array(node, { minLength: NAMES.length, maxLength: NAMES.length }),
    edges: fc.array(edge, { minLength: 4, maxLength: 11, size: 'max' }),
    gates: fc.array(gate, { maxLength: 3 }),
    entry: sometimes(
      name.map((entry) => `interface { entry: ${entry} }`),
      6,
    ),
    handler: sometimes(fc.constant('error-handler: f'), 4),
    leader: sometimes(fc.constant('leads'), 8),
    gateInFlow: sometimes(
      name.map((next) => `a -> g1\ng1 -> ${next} [max 2]`),
      8,
    ),
  })
  .map(({ nodes, edges, gates, entry, handler, leader, gateInFlow }) =>
    [
      'topology t : [] {',
      `meta {\nversion: "1.0.0"\n${handler}\n}`,
      entry,
      leader && 'orchestrator {\nmodel: opus\noutputs {\nv: x | y\n}\n}',
      ...nodes.map((make, index) => make(NAMES[index])),
      `gates {\n${gates.map((make, index) => make(`g${index}`)).join('\n')}\n}`,
      'flow {',
      ...edges,
      leader && 'a -> e [when orchestrator.v == x]',
      gates.length > 1 && gateInFlow,
      '}\n}',
    ]
      .filter(Boolean)
      .join('\n'),
  );
