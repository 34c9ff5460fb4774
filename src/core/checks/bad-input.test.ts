import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { foldsIn, formatDocument, referencesAt } from '../assist';
import { complete, hoverAt } from '../document/cursor-help';
import { read } from '../document/read';
import { makePortable } from '../document/make-portable';
import { isAtReading } from '../languages/at/read';
import { hasSyntaxError, type Reading } from '../model/reading';
import { corpusFiles, hasCorpus } from '../testing/corpus';
import type { Span } from '../base/text/edit';
import { edgeFingerprint, nodeFingerprint } from '../model/equal';
import { applyFix, check, faultsIn } from '../document/check';
import { readCorpusFile } from './testing/findings';
import { SEED } from '../testing/seed';

const JUNK = [
  '{',
  '}',
  '[',
  ']',
  '"',
  "'",
  '#',
  ':',
  ',',
  '\n',
  '\r',
  '->',
  '\\',
  '|',
  '?',
  '/*',
  'prompt {',
  'agent ',
  '\uFEFF',
  '\ud83d',
  '__proto__',
];

type Damage = (text: string) => string;

const size = fc.integer({ min: 1, max: 120 });
const spot = fc.nat(9999).map((share) => (length: number) => Math.floor((share / 10_000) * length));

const damage: fc.Arbitrary<Damage> = fc.oneof(
  spot.map((at) => (text: string) => text.slice(0, at(text.length))),
  fc.tuple(spot, size).map(
    ([at, count]) =>
      (text: string) =>
        text.slice(0, at(text.length)) + text.slice(at(text.length) + count),
  ),
  fc.tuple(spot, fc.constantFrom(...JUNK)).map(
    ([at, junk]) =>
      (text: string) =>
        text.slice(0, at(text.length)) + junk + text.slice(at(text.length)),
  ),
  fc.tuple(spot, spot, size).map(
    ([from, to, count]) =>
      (text: string) =>
        text.slice(0, to(text.length)) +
        text.slice(from(text.length), from(text.length) + count) +
        text.slice(to(text.length)),
  ),
  fc.tuple(spot, spot).map(([a, b]) => (text: string) => {
    const lines = text.split('\n');
    return lines.with(a(lines.length), lines[b(lines.length)]).with(b(lines.length), lines[a(lines.length)]).join('\n');
  }),
);

const withText = ({ source }: Reading, text: string) => read({ ...source, text });
const RUNS = Number(process.env.FUZZ_RUNS ?? 150);

describe.skipIf(!hasCorpus)('damaged real files', () => {
  const files = [
    ...corpusFiles('at', /\.at$/),
    ...corpusFiles('pages', /\.(at|json)$/),
    ...corpusFiles('barnum/demos', /\.jsonc$/),
  ].map(readCorpusFile);

  test('have the same faults whether or not the rules for notes run', () => {
    const said = ({ rule, severity, message, span }) => [rule, severity, message, span];
    for (const file of files) {
      const faults = check(file).filter(({ severity }) => severity !== 'info');
      expect(faultsIn(file).map(said)).toEqual(faults.map(said));
    }
  });

  test('are read, checked, helped with and mended without a throw, and each span is inside the text', () => {
    const property = fc.property(
      fc.nat(files.length - 1),
      fc.array(damage, { minLength: 1, maxLength: 3 }),
      spot,
      (index, harms, at) => {
        const text = harms.reduce((damaged, harm) => harm(damaged), files[index].source.text);
        const reading = withText(files[index], text);
        const findings = check(reading);
        const offset = at(text.length);
        const spans = [
          ...findings.map(({ span }) => span),
          ...foldsIn(reading),
          ...referencesAt(reading, offset),
          hoverAt(reading, offset)?.span,
          complete(reading, offset)?.span,
        ];
        const isOutside = (span?: Span) => span && !(span.from >= 0 && span.from <= span.to && span.to <= text.length);
        expect(spans.filter(isOutside)).toEqual([]);
        expect(findings.filter(({ rule }) => rule === 'check-failed')).toEqual([]);
        const fix = findings[at(findings.length)]?.fixes?.[0];
        if (fix) applyFix(reading, fix);
        const tidy = formatDocument(reading);
        if ('text' in tidy) expect(formatDocument(withText(reading, tidy.text))).toEqual(tidy);
        if (isAtReading(reading)) expect(hasSyntaxError(makePortable(reading).reading)).toBe(hasSyntaxError(reading));
      },
    );
    fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  }, 600_000);

  test('one broken line of .at costs at most its own block', () => {
    const sound = files.filter((file) => isAtReading(file) && file.topology.root);
    const breakage = fc.oneof(
      fc.constant(() => ''),
      spot.map((at) => (line: string) => line.slice(0, at(line.length))),
      fc.tuple(spot, fc.constantFrom(...JUNK.slice(0, 9))).map(
        ([at, junk]) =>
          (line: string) =>
            line.slice(0, at(line.length)) + junk + line.slice(at(line.length)),
      ),
    );
    const property = fc.property(fc.nat(sound.length - 1), spot, breakage, (index, at, harm) => {
      const file = sound[index];
      if (!isAtReading(file)) return;
      const { text } = file.source;
      const lines = text.split('\n');
      const line = at(lines.length);
      const from = [...lines.slice(0, line), ''].join('\n').length;
      const own = file.binding.body.items.find((item) => item.from <= from + lines[line].length && from <= item.to);
      if (!own) return;
      const broken = harm(lines[line]);
      const after = withText(file, lines.with(line, broken).join('\n')).topology;
      const isElsewhere = ({ key }: { key: string }) =>
        file.locate({ key }).from < own.from || file.locate({ key }).from > own.to;
      const kept = new Set([...after.nodes.map(nodeFingerprint), ...after.edges.map(edgeFingerprint)]);
      const lost = [
        ...file.topology.nodes.filter((node) => isElsewhere(node) && !kept.has(nodeFingerprint(node))),
        ...file.topology.edges.filter((edge) => isElsewhere(edge) && !kept.has(edgeFingerprint(edge))),
      ];
      expect(
        lost.map(({ key }) => key),
        `${file.topology.name}, line ${line + 1}: ${broken}`,
      ).toEqual([]);
    });
    fc.assert(property, { seed: SEED, numRuns: RUNS * 10, endOnFailure: true });
  }, 600_000);
});
