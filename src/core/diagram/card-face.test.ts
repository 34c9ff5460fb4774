import { expect, test } from 'vitest';
import { faceOf, measureCard } from './card-face';
import type { Card } from './diagram';

const cardWith = (subtitle: string, marks = 0): Card => ({
  key: 'agent:a',
  kind: 'agent',
  name: 'a',
  subtitle,
  badges: Array.from({ length: marks }, (_, index) => ({ icon: 'store', text: `mark ${index}` })),
  ...measureCard('agent', 'a', subtitle),
});

test.each([
  ['Agent · opus', 'Agent · opus'],
  ['Command · ./process.sh', './process.sh'],
  ['Agent · openrouter/google/gemini-flash', 'gemini-flash'],
  ['Command · find . -name x | sed s/a/b', 'find . -name x | sed s/a/b'],
])('a narrow card shows "%s" as "%s"', (subtitle, shown) => {
  expect(faceOf(cardWith(subtitle)).subtitle).toBe(shown);
});

test('marks that have no room are counted, and still named', () => {
  const shownOf = (marks: number) => faceOf(cardWith('Agent', marks)).badges;
  expect(shownOf(4).some((badge) => 'count' in badge)).toBe(false);
  expect(shownOf(6)).toHaveLength(4);
  expect(shownOf(6).at(-1)).toMatchObject({ count: '+3', text: 'mark 3. mark 4. mark 5' });
});
