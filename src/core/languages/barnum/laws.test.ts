import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { read } from '../../document/read';
import { convert } from '../../document/convert';
import { corpusCases, hasCorpus } from '../../testing/corpus';
import { readText } from '../../testing/edit';
import { changedNotes, expectLaws } from '../../testing/laws';
import { atText } from '../../testing/random-at';
import { barnumText } from '../../testing/random-barnum';
import { commandPlan } from '../../testing/random-commands';
import { slice } from '../../base/text/edit';
import { nodeAt } from '../../model/lookup';
import { scan } from '../../model/json5/scan';
import { SEED } from '../../testing/seed';

/** Law 3: comments outside removed steps and changed notes stay, and so does each step that has no part in the change. */
function expectOtherStepsUntouched(reading, next, written) {
  const { topology, source } = reading;
  const exits = ({ edges }, name) => JSON.stringify(edges.filter(({ from }) => from === name));
  const spanOf = ({ key }) => reading.locate({ key, part: 'whole' });
  const removed = topology.nodes
    .filter(({ key }) => !nodeAt(next, key))
    .map(spanOf)
    .concat(changedNotes(reading, next));
  const isRemoved = ({ from }) => removed.some((span) => span.from <= from && from < span.to);
  const kept = scan(source.text).comments.filter((comment) => !isRemoved(comment));
  expect(scan(written).comments.length, written).toBeGreaterThanOrEqual(kept.length);

  // Carried and generated parts follow the whole topology.
  if (written.includes('x-topology') || source.text.includes('x-topology')) return;
  for (const node of topology.nodes) {
    const isUnchanged = nodeAt(next, node.key) === node && exits(topology, node.name) === exits(next, node.name);
    if (isUnchanged) expect(written).toContain(slice(source.text, spanOf(node)));
  }
}

function expectLawsOn(sources, numRuns, expectUntouched = expectOtherStepsUntouched) {
  let changes = 0;
  const plans = fc.array(commandPlan, { minLength: 1, maxLength: 8 });
  const property = fc.property(
    sources,
    plans,
    (source, commands) => void (changes += expectLaws(source, commands, expectUntouched)),
  );
  fc.assert(property, { seed: SEED, numRuns });
  expect(changes).toBeGreaterThan(numRuns);
}

test('the three laws hold on generated configs', () => {
  expectLawsOn(
    barnumText.map((text) => readText(text).source),
    120,
  );
});

test('they hold on configs converted from .at', () => {
  expectLawsOn(
    atText.map((text) => convert(readText(text), 'barnum').source),
    120,
  );
});

test('the first two hold on .at files converted from Barnum', () => {
  expectLawsOn(
    barnumText.map((text) => convert(readText(text), 'at').source),
    120,
    () => {},
  );
});

describe.skipIf(!hasCorpus)('the corpus', () => {
  test('the three laws hold on its configs, the faulty ones too', () => {
    const sources = corpusCases('barnum/cases.json')
      .map(({ source, files = {} }) => ({ format: 'barnum', text: source, files: new Map(Object.entries(files)) }))
      .filter((source) => !read(source).unreadable && !read(source).findings.some(({ rule }) => rule.includes('link')));
    expectLawsOn(fc.constantFrom(...sources), 200);
  });
});
