import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolved } from '../base/text/conflicts';
import { applyEdits, insertAt } from '../base/text/edit';
import { align } from '../diff/align';
import { applyCommand } from '../document/apply-command';
import { renamesInSchemas } from '../meaning/references/renames';
import { isRefusal } from '../model/command';
import { entriesById } from '../model/entries';
import { firstDifference } from '../model/equal';
import { hasSyntaxError } from '../model/reading';
import { renameNode } from '../commands/nodes';
import { readText } from '../testing/edit';
import { atText } from '../testing/random-at';
import { barnumText } from '../testing/random-barnum';
import { commandFor, commandPlan } from '../testing/random-commands';
import { SEED } from '../testing/seed';
import { mergeDocuments } from '.';

const RUNS = 120;

function after(reading, command) {
  const result = command && applyCommand(reading, command);
  return result && !isRefusal(result) ? result.reading : reading;
}

/** The text after some commands, and with a comment of its own at the end of a line or on a new one. */
function branch(base, { plans, line, isOwnLine }, label: string) {
  const reading = plans.reduce((last, plan) => after(last, commandFor(last.topology, plan)), base);
  const { text, format } = reading.source;
  const ends = [...text.matchAll(/\r?\n/g)];
  const { index = text.length, 0: lineBreak = '\n' } = ends[line % ends.length] ?? {};
  const comment = `${isOwnLine ? lineBreak : ' '}${format === 'at' ? '#' : '//'} said by ${label}`;
  const commented = readText(applyEdits(text, [insertAt(index, comment)]));
  return hasSyntaxError(commented) || firstDifference(reading.topology, commented.topology) ? reading : commented;
}

/** Everything that a topology says, as single statements. It shares no code with the merge. */
function factsOf({ name, patterns, nodes, edges, schemas, sections, notes = [] }) {
  const facts = new Set([`name ${name}`, ...patterns.map((pattern) => `pattern ${pattern}`)]);
  function addJson(path: string, value) {
    if (Array.isArray(value)) for (const item of value) facts.add(`${path} has ${JSON.stringify(item)}`);
    else if (value && typeof value === 'object') for (const key in value) addJson(`${path}.${key}`, value[key]);
    else if (value !== undefined) for (const part of String(value).split('\n')) facts.add(`${path} = ${part}`);
  }
  function addElement(path: string, { key: _key, entries = [], residue: _residue, quoted: _quoted, ...rest }) {
    facts.add(path);
    addJson(path, rest);
    for (const [id, entry] of entriesById(entries)) addElement(`${path}/${id}`, entry);
  }
  for (const { text } of notes) addJson('free.note', text);
  for (const node of nodes) addElement(`node ${node.name}`, node);
  for (const edge of edges) addElement(`edge ${edge.from} -> ${edge.to}`, edge);
  for (const schema of schemas) addElement(`schema ${schema.name}`, schema);
  addElement('document', { key: '', entries: sections });
  return facts;
}

const changes = fc.record({
  plans: fc.array(commandPlan, { minLength: 1, maxLength: 3 }),
  line: fc.nat(200),
  isOwnLine: fc.boolean(),
});

const hasRenamed = (base, side) =>
  align(base, side).renames.size > 0 || renamesInSchemas(base.topology, side.topology).length > 0;

const merge = (base, mine, theirs) =>
  mergeDocuments(base.source.format, { base: base.source.text, mine: mine.source.text, theirs: theirs.source.text });

const FORMATS = [
  ['.at', atText],
  ['Barnum', barnumText],
] as const;

test.each(FORMATS)('%s: no change of either side is lost without a conflict', (_, texts) => {
  const seen = { clean: 0, conflict: 0 };
  fc.assert(
    fc.property(texts, changes, changes, (text, myChanges, theirChanges) => {
      const base = readText(text);
      const sides = [branch(base, myChanges, 'us'), branch(base, theirChanges, 'them')];
      const merged = merge(base, ...sides);
      const story =
        [base, ...sides].map(({ source }) => source.text).join('\n-----\n') + `\n----- gave\n${merged.text}`;
      const results = [readText(resolved(merged.text, 'ours')), readText(resolved(merged.text, 'theirs'))];
      expect(results.some(hasSyntaxError), story).toBe(false);
      seen[merged.conflicts > 0 ? 'conflict' : 'clean']++;
      const before = factsOf(base.topology);
      for (const [index, side] of sides.entries()) {
        const [said] = /said by \w+/.exec(side.source.text) ?? [''];
        expect(merged.text, story).toContain(said);
        // After a rename the facts go by another name, which the next property covers.
        if (sides.some((one) => hasRenamed(base, one))) continue;
        const [own, kept] = [factsOf(side.topology), factsOf(results[index].topology)];
        expect(
          [...own].filter((fact) => !before.has(fact) && !kept.has(fact)),
          story,
        ).toEqual([]);
        if (merged.conflicts > 0) continue;
        // A comment may come to stand above another element, and is then read as its note.
        for (const fact of kept) if (fact.includes('.note = ')) kept.delete(fact);
        const others = factsOf(sides[1 - index].topology);
        // Of several edges between two nodes, the other side may have added one that says the same again.
        const isBack = (fact: string) => before.has(fact) && !own.has(fact) && !fact.startsWith('edge ');
        expect(
          [...kept].filter((fact) => isBack(fact) || !(own.has(fact) || others.has(fact))),
          story,
        ).toEqual([]);
      }
    }),
    { seed: SEED, numRuns: RUNS, endOnFailure: true },
  );
  expect(seen.clean).toBeGreaterThan(RUNS * 0.7);
  expect(seen.conflict).toBeGreaterThan(0);
});

test.each(FORMATS)('%s: merging a rename is the same as renaming afterwards', (_, texts) => {
  let compared = 0;
  fc.assert(
    fc.property(texts, changes, fc.nat(), (text, theirChanges, dice) => {
      const base = readText(text);
      const { key } = base.topology.nodes[dice % base.topology.nodes.length] ?? {};
      const theirs = branch(base, theirChanges, 'them');
      const [mine, wanted] = [base, theirs].map((reading) => after(reading, renameNode(key, 'renamed-one')));
      if (mine === base || wanted === theirs) return;
      const merged = merge(base, mine, theirs);
      const story =
        [base, mine, theirs].map(({ source }) => source.text).join('\n-----\n') + `\n----- gave\n${merged.text}`;
      expect(merged.conflicts, story).toBe(0);
      expect(firstDifference(readText(merged.text).topology, wanted.topology), story).toBeUndefined();
      compared++;
    }),
    { seed: SEED, numRuns: RUNS / 2, endOnFailure: true },
  );
  expect(compared).toBeGreaterThan(RUNS / 8);
});
