import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diagramOf } from '../diagram/diagram';
import { neverRan } from '../dry-run/coverage';
import { replay } from '../dry-run/replay';
import { gatesOf } from '../meaning/gates';
import { declaredEntry } from '../meaning/start';
import { firstDifference } from '../model/equal';
import { edgesFrom, edgesInto } from '../model/lookup';
import { readText } from '../testing/edit';
import { designText } from '../testing/random-design';
import { SEED } from '../testing/seed';
import { check } from './check';
import { convert } from './convert';
import { read } from './read';
import { runnable } from './runners';
import { allReaderFindings } from '../model/reading';

// The checks, the dry run, the picture and the export must tell the same story.

const design = (body) =>
  readText(
    `topology t : [] {\n${['a', 'b', 'c'].map((name) => `agent ${name} { model: opus }`).join('\n')}\n${body}\n}`,
  );
const exported = (reading) => convert(reading, 'barnum').source;
const visits = (reading, responses = {}) => replay(runnable(reading), { responses }).visits;
/** The compiler wants an edge even for the agent that `interface` names as the entry, though it runs without. */
const calledUnreachable = (reading) =>
  check(reading).flatMap(({ rule, node }) =>
    rule === 'unreachable-node' || (rule === 'unwired-agent' && node !== declaredEntry(reading.topology)) ? node : [],
  );

/** The steps that Barnum can come to from the entrypoint, by way of `next`, except for any in `avoided`. */
function stepsReached({ text }, avoided = []) {
  const { entrypoint, steps } = JSON.parse(text);
  const reached = new Set(entrypoint === undefined ? [] : [entrypoint]);
  for (const name of reached) {
    if (avoided.includes(name)) continue;
    for (const next of steps.find((step) => step.name === name).next) reached.add(next);
  }
  return [...reached];
}

/** The names of the cards that lines lead to from those marked as the start, and of the gates before the start. */
function connectedInPicture(topology) {
  const { cards, lines } = diagramOf(topology);
  const starts = cards.filter(({ flags }) => flags?.some(({ role }) => role === 'start'));
  const reached = new Set(
    starts.flatMap((card) => [card, ...gatesOf(topology).beforeStart(card.name)]).map(({ key }) => key),
  );
  for (const key of reached) for (const { source, target } of lines) if (source === key) reached.add(target);
  return topology.nodes.filter(({ key }) => reached.has(key)).map(({ name }) => name);
}

test('with a declared entry, another root never runs', () => {
  const reading = design('interface { entry: b }\nflow {\na -> c\nb -> c\n}');
  expect(calledUnreachable(reading)).toEqual(['a']);
  expect(neverRan(reading.topology, replay(runnable(reading), { responses: {} }).attempts)).toEqual(['a']);
  expect(stepsReached(exported(reading))).toEqual(['b', 'c']);
  expect(connectedInPicture(reading.topology)).toEqual(['b', 'c']);
});

describe('a gate that runs in the dry run has a step in the export', () => {
  test.each([
    ['only before', 'before: b', ['a', 'g', 'b', 'c']],
    ['only before, at the start', 'before: a', ['g', 'a', 'b', 'c']],
    ['only after', 'after: b', ['a', 'b', 'g', 'c']],
    ['only after, at the end', 'after: c', ['a', 'b', 'c', 'g']],
    ['anchors that no edge joins', 'after: a\nbefore: c', ['a', 'g', 'b', 'c']],
  ])('%s', (_, anchors, order) => {
    const reading = design(`gates { gate g {\n${anchors}\nrun: "true"\n} }\nflow { a -> b -> c }`);
    const source = exported(reading);
    expect(visits(reading)).toEqual(order);
    expect(stepsReached(source)).toEqual(order);
    expect(firstDifference(read(source).topology, reading.topology)).toBeUndefined();
    expect(allReaderFindings(read(source))).toEqual([]);
  });

  const forked = design('gates { gate g {\nafter: a\nrun: "true"\n} }\nflow { a -> [b, c] }');

  test('before a fork it has one for each branch, and no way leads round them', () => {
    expect(stepsReached(exported(forked))).toEqual(['a', 'g', 'g.2', 'b', 'c']);
    expect(stepsReached(exported(forked), ['g', 'g.2'])).toEqual(['a', 'g', 'g.2']);
    expect(read(exported(forked)).topology.nodes.map(({ name }) => name)).toEqual(['a', 'b', 'c', 'g']);
  });

  test('a copy that was edited by hand is a gate of its own', () => {
    const source = exported(forked);
    const config = JSON.parse(source.text);
    config.steps.find(({ name }) => name === 'g.2').action.script = 'my-check';
    expect(read({ ...source, text: JSON.stringify(config) }).topology.nodes.map(({ name }) => name)).toContain('g.2');
  });
});

test('the dry run of an export passes through the generated Command steps', () => {
  const reading = design(
    'action go { commands: [ls] }\ngates { gate g {\nafter: a\nrun: "true"\n} }\nflow {\ngo -> b\na -> c\n}',
  );
  const run = replay(runnable(read(exported(reading))), { responses: { a: [[{ kind: 'g', value: { n: 1 } }]] } });
  expect(run.visits).toEqual(['start', 'a', 'go', 'g', 'b', 'c']);
  expect(run.attempts.at(-1).value).toEqual({ n: 1 });
  const edited = exported(reading).text.replace('-c ls', '-c pwd');
  expect(replay(runnable(readText(edited)), { responses: {} }).attempts[2]).toMatchObject({
    node: 'go',
    outcome: 'no-response',
  });
});

/** Error edges and nodes that are started by name are no part of a one-file config's `next`. */
const handOffsOnly = designText.map((text) =>
  text.replace(/^(?:.* -x.*|.*fallback.*|error-handler.*|.*orchestrator\.v.*)\n|orchestrator \{[^]*?\}\n\}\n/gm, ''),
);

test('the picture, the checks and the export agree on what a run can reach', () => {
  const seen = { unreachable: 0, gates: 0 };
  const property = fc.property(handOffsOnly, (text) => {
    const reading = readText(text);
    const { topology } = reading;
    const names = topology.nodes.map(({ name }) => name);
    const unreachable = calledUnreachable(reading);
    const reachable = names.filter((name) => !unreachable.includes(name));
    const source = exported(reading);
    const steps = stepsReached(source);
    expect(names.filter((name) => steps.some((step) => step.split('.')[0] === name))).toEqual(reachable);
    expect(connectedInPicture(topology)).toEqual(reachable);
    expect(reachable).toEqual(expect.arrayContaining(visits(reading)));
    expect(firstDifference(read(source).topology, topology)).toBeUndefined();
    expect(allReaderFindings(read(source))).toEqual([]);
    const isWired = (name) => edgesFrom(topology, name).length + edgesInto(topology, name).length > 0;
    seen.unreachable += Number(unreachable.some(isWired));
    seen.gates += Number(reachable.includes('g0'));
  });
  fc.assert(property, { seed: SEED, numRuns: 100 });
  expect(Math.min(seen.unreachable, seen.gates)).toBeGreaterThan(5);
});
