import { deepEqual } from 'fast-equals';
import { expect } from 'vitest';
import { isRefusal } from '../model/command';
import { read } from '../document/read';
import type { Reading, Source } from '../model/reading';
import { slice, type Span } from '../base/text/edit';
import { lineColumnFinder } from '../base/text/lines';
import { entriesById } from '../model/entries';
import { firstDifference } from '../model/equal';
import { DOCUMENT, type Topology } from '../model/model';
import { firstNoteDifference, freeNoteAt } from '../model/notes';
import { commandFor } from './random-commands';

/** The comments of the notes that change, or whose elements do. */
export function changedNotes({ topology, notes }: Reading, next: Topology): Span[] {
  const print = ({ nodes, edges }: Topology) =>
    new Map([...nodes, ...edges].map((one) => [one.key, JSON.stringify(one)]));
  const [before, after] = [print(topology), print(next)];
  const rewritten = topology.notes?.filter(({ key, text }) => freeNoteAt(next, key)?.text !== text) ?? [];
  return [
    ...(notes?.lines.filter(({ subjects }) => subjects.some(({ key }) => before.get(key) !== after.get(key))) ?? []),
    ...(notes?.free.filter(({ text }) => rewritten.some((note) => note.text === text)) ?? []),
  ].flatMap(({ comments }) => comments);
}

function changedSpans(reading: Reading, next: Topology): Span[] {
  const { nodes, edges, schemas, sections } = reading.topology;
  const now = new Map([...next.nodes, ...next.edges, ...next.schemas].map((element) => [element.key, element]));
  const elements = [...nodes, ...edges, ...schemas].filter(
    (element) => JSON.stringify(element) !== JSON.stringify(now.get(element.key)),
  );
  const nextSections = entriesById(next.sections);
  const ids = [...entriesById(sections)]
    .filter(([id, section]) => !deepEqual(section, nextSections.get(id)))
    .map(([id]) => id);
  return [
    ...elements.map(({ key }) => reading.locate({ key, part: 'whole' })),
    ...ids.map((id) => reading.locate({ key: DOCUMENT, path: [id], part: 'whole' })),
    reading.locate({ key: DOCUMENT }),
    ...changedNotes(reading, next),
  ];
}

/** Law 3: the nodes that did not change keep their text, and so do all lines that no changed element touches. */
function expectRestUntouched(reading: Reading, next: Topology, written: string) {
  const { text } = reading.source;
  const changed = changedSpans(reading, next);
  for (const { key } of reading.topology.nodes) {
    const span = reading.locate({ key, part: 'whole' });
    if (!changed.some(({ from, to }) => from < span.to && span.from < to)) expect(written).toContain(slice(text, span));
  }
  const place = lineColumnFinder(text);
  const touched = changed.map(({ from, to }) => [place(from).line, place(to).line]);
  // A brace may belong to a container that is opened up or emptied.
  const holdsBrace = (line: string) => /[{}]/.test(line) && !line.trimStart().startsWith('#');
  const isTouched = (line: number) => touched.some(([first, last]) => first <= line && line <= last);
  const kept = text
    .split('\n')
    .filter((line, index) => line.trim() !== '' && !holdsBrace(line) && !isTouched(index + 1));
  const lines = written.split('\n');
  let at = 0;
  for (const line of kept) {
    at = lines.indexOf(line, at) + 1;
    expect(at, `the line ${JSON.stringify(line)} in\n${written}`).toBeGreaterThan(0);
  }
}

/** Runs the planned commands one after another, checking the three laws at each. Returns how many made a change. */
export function expectLaws(
  source: Source,
  plans: { kind: string; dice: number[] }[],
  expectUntouched = expectRestUntouched,
) {
  let reading = read(source);
  let changes = 0;
  for (const plan of plans) {
    expect(reading.write(copyOf(reading.topology))).toEqual(reading.source);
    const change = commandFor(reading.topology, plan)?.(reading.topology);
    if (!change || isRefusal(change)) continue;
    const after = read(reading.write(change.topology));
    const story = `${plan.kind} on\n${reading.source.text}\ngave\n${after.source.text}`;
    expect(
      after.findings.filter(({ rule }) => rule === 'syntax'),
      story,
    ).toEqual([]);
    expect(firstDifference(change.topology, after.topology), story).toBeUndefined();
    expect(firstNoteDifference(change.topology, after.topology), story).toBeUndefined();
    // Wrapping a snippet in a root indents all of it.
    if (reading.topology.root === after.topology.root) expectUntouched(reading, change.topology, after.source.text);
    if (after.source.text !== reading.source.text) changes++;
    reading = after;
  }
  return changes;
}

/** An equal topology that shares no element with the original. */
export const copyOf = ({ language, ...content }: Topology): Topology => ({ ...structuredClone(content), language });
