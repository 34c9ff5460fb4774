import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read } from '../../document/read';
import { check } from '../../document/check';
import { convert } from '../../document/convert';
import { readText } from '../../testing/edit';
import { atText } from '../../testing/random-at';
import { barnumText } from '../../testing/random-barnum';
import { slice } from '../../base/text/edit';
import { isTree, parseJson } from './tree';
import { SEED } from '../../testing/seed';

const plain = ({ from, to, value, children }) => ({
  from,
  to,
  value,
  children: children?.map((child) => ({ ...child, node: plain(child.node) })),
});

function summary(reading) {
  const { topology } = reading;
  return {
    topology,
    findings: check(reading).map((finding) => ({ ...finding, fixes: finding.fixes?.map(({ title }) => title) })),
    spans: [...topology.nodes, ...topology.edges].map(({ key }) => reading.locate({ key, part: 'whole' })),
  };
}

const after = (earlier, text) => read({ ...earlier.source, text }, earlier);

const PIECES = ['', ' ', 'x', '"', "'", '{', '}', '[', ']', ',', '\n', '/*', '*/', '//', '99999999999999999999'];
const edit = fc.record({ at: fc.nat(), cut: fc.nat(2), piece: fc.constantFrom(...PIECES), kind: fc.nat(3) });

test('an earlier reading never changes what is read', () => {
  const texts = fc.oneof(
    barnumText,
    atText.map((text) => convert(readText(text), 'barnum').source.text),
  );
  const property = fc.property(texts, fc.array(edit, { minLength: 1, maxLength: 6 }), (first, edits) => {
    let reading = read({ format: 'barnum', text: first, files: new Map() });
    let tree = parseJson(first);
    for (const { at, cut, piece, kind } of edits) {
      const { text } = reading.source;
      const node = reading.topology.nodes[at % reading.topology.nodes.length];
      const step = node && reading.locate({ key: node.key, part: 'whole' });
      const offset = at % (text.length + 1);
      const withTwin = step && `${text.slice(0, step.to)}, ${slice(text, step)}${text.slice(step.to)}`;
      const typed = text.slice(0, offset) + piece + text.slice(offset + cut);
      reading = after(reading, [first, withTwin ?? typed, typed, typed][kind]);
      expect(summary(reading)).toEqual(summary(read(reading.source)));
      const [reused, fresh] = [parseJson(reading.source.text, { earlier: tree }), parseJson(reading.source.text)];
      expect(isTree(reused) && plain(reused.root)).toEqual(isTree(fresh) && plain(fresh.root));
      if (isTree(reused)) tree = reused;
    }
  });
  fc.assert(property, { seed: SEED, numRuns: 250 });
});

test('an unchanged step is the same node, also after a syntax error in between', () => {
  const config = (name) =>
    `{ steps: [{ name: ${name}, action: { kind: "Command", script: "true" } }, { name: "B", action: { kind: "Command", script: "true" } }] }`;
  const first = readText(config('"A"'));
  const broken = after(first, config('"Ab'));
  const mended = after(broken, config('"Ab"'));
  expect(broken.unreadable).toBe(true);
  expect(mended.topology.nodes.map(({ name }) => name)).toEqual(['Ab', 'B']);
  expect(mended.topology.nodes[1]).toBe(first.topology.nodes[1]);
  expect(slice(mended.source.text, mended.locate({ key: 'action:B' }))).toBe('"B"');
});
