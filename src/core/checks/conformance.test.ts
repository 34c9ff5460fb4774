import { describe, expect, test } from 'vitest';
import { read } from '../document/read';
import { linkPath } from '../model/reading';
import { corpusCases, corpusFiles, corpusText, hasCorpus } from '../testing/corpus';
import { check } from '../document/check';
import { atCorpus, fixed, readCorpusFile } from './testing/findings';

const isOld = (code: string | null) => code !== null && Number(code.slice(1)) <= 87 && code !== 'V8';
const faults = (path: string) => check(readCorpusFile(path)).filter(({ severity }) => severity !== 'info');

describe.skipIf(!hasCorpus)('the corpus', () => {
  test('every .at entry has the codes, levels and nodes that compiler 0.2.5 gave', () => {
    const expected = JSON.parse(corpusText('at/expected.json'));
    const entries = atCorpus();
    expect(entries).toHaveLength(518);
    const differences = entries.flatMap(({ id, reading }) => {
      const { parses, rules, mayDiffer = [] } = expected[id];
      const findings = check(reading);
      if (!parses)
        return mayDiffer.includes('parses') || findings.some(({ severity }) => severity === 'error')
          ? []
          : [`${id} passes`];
      // The compiler reports each edge of a loop, and we the loop.
      const summary = (all: { code: string | null; severity: string; node?: string | null }[]) =>
        [
          ...new Set(
            all
              .filter(({ code }) => isOld(code) && !mayDiffer.includes(code))
              .map(({ code, severity, node }, index, kept) =>
                code === 'V6'
                  ? code
                  : `${code} ${severity} ${node ?? '-'} x${kept.filter((other) => other.code === code).length}`,
              ),
          ),
        ]
          .toSorted()
          .join(', ');
      const [ours, theirs] = [
        summary(findings),
        summary(rules.map(({ rule, level, node }: Record<string, string>) => ({ code: rule, severity: level, node }))),
      ];
      return ours === theirs ? [] : [`${id}: ${ours} instead of ${theirs}`];
    });
    expect(differences).toEqual([]);
  });

  test('no newer .at file has an error', () => {
    const errors = corpusFiles('at/newer', /\.at$/)
      .flatMap(faults)
      .filter(({ severity }) => severity === 'error');
    expect(errors).toEqual([]);
  });

  test('a Barnum config has an error exactly when Barnum refuses it', () => {
    const cases = [...corpusCases('barnum/cases.json'), ...corpusCases('barnum/startup.json')];
    expect(cases).toHaveLength(186 + 32);
    const wrong = cases.filter(({ source, files = {}, valid }: { source: string; files?: object; valid: boolean }) => {
      const linked = new Map(Object.entries(files).map(([path, text]) => [linkPath(path), text]));
      return (
        check(read({ format: 'barnum', text: source, files: linked })).some(({ severity }) => severity === 'error') ===
        valid
      );
    });
    expect(wrong.map(({ id }: { id: string }) => id)).toEqual([]);
  });

  test('the demos and the examples of the two pages are quiet', () => {
    const pages = ['code-review.at', 'analysis-pipeline.at', 'order.json', 'linked/config.json'].map(
      (name) => `pages/${name}`,
    );
    expect([...pages, ...corpusFiles('barnum/demos', /\.jsonc$/)].flatMap(faults)).toEqual([]);
  });

  test.each(['snippet-schemas.at', 'snippet-nested.at'])('%s lacks only a root', (name) => {
    const found = faults(`pages/${name}`);
    expect(found.map(({ rule }) => rule)).toEqual(['missing-root']);
    const after = check(fixed(readCorpusFile(`pages/${name}`), found[0].fixes![0]));
    expect(after.filter(({ severity }) => severity !== 'info')).toEqual([]);
  });

  test('snippet-flow.at is mended by its four fixes', () => {
    let reading = readCorpusFile('pages/snippet-flow.at');
    expect(faults('pages/snippet-flow.at').map(({ rule }) => rule)).toEqual([
      'missing-root',
      ...Array(3).fill('unknown-node'),
    ]);
    for (let left = 4; left > 0; left--) {
      const found = check(reading).filter(({ severity }) => severity !== 'info');
      expect(found).toHaveLength(left);
      reading = fixed(reading, found.at(-1)!.fixes!.at(-1)!);
    }
    expect(check(reading).filter(({ severity }) => severity !== 'info')).toEqual([]);
  });
});
