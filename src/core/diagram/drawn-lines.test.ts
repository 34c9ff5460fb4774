import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawLine } from '../commands/wiring';
import { applyCommand } from '../document/apply-command';
import { isRefusal } from '../model/command';
import type { Topology } from '../model/model';
import { readText } from '../testing/edit';
import { SEED } from '../testing/seed';
import { diagramOf } from './diagram';

const LOOSE = `topology t : [pipeline] {
${['a', 'b', 'c'].map((name) => `  agent ${name} {\n    model: opus\n  }`).join('\n')}
  gates {
${['g', 'h'].map((name) => `    gate ${name} {\n      on-fail: halt\n    }`).join('\n')}
  }
}
`;

const linesOf = (topology: Topology) =>
  new Set(diagramOf(topology).lines.map(({ source, target }) => `${source.at(-1)}${target.at(-1)}`));

test('drawing a line adds that line to the picture and takes none away, unless a gate now stands on it', () => {
  const name = fc.constantFrom('a', 'b', 'c', 'g', 'h');
  let drawn = 0;
  const property = fc.property(fc.array(fc.tuple(name, name), { minLength: 3, maxLength: 7 }), (gestures) => {
    let reading = readText(LOOSE);
    for (const [from, to] of gestures) {
      const result = applyCommand(reading, drawLine(from, to));
      if (isRefusal(result)) continue;
      const [wanted, shown] = [linesOf(reading.topology).add(from + to), linesOf(result.reading.topology)];
      const isGated = ([source, target]: string) =>
        ['g', 'h'].some((gate) => shown.has(source + gate) && shown.has(gate + target));
      expect([...shown].filter((line) => !wanted.has(line))).toEqual([]);
      expect([...wanted].filter((line) => !shown.has(line) && !isGated(line))).toEqual([]);
      ({ reading } = result);
      drawn++;
    }
  });
  fc.assert(property, { seed: SEED, numRuns: 80 });
  expect(drawn).toBeGreaterThan(200);
});
