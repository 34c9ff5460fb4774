import { expect, test, vi } from 'vitest';
import { matching } from '../ui/Picker';
import { keysOf } from '../workspace/actions/action';
import { ACTIONS } from './features';

vi.hoisted(() => vi.stubGlobal('navigator', { userAgent: 'Linux' }));

const KEYS = ACTIONS.flatMap(({ keys = [] }) => keys);
const repeated = (all: string[]) => all.filter((one, index) => all.indexOf(one) !== index);

test('no two actions share a key, an id or a label', () => {
  expect(repeated(KEYS)).toEqual([]);
  expect(repeated(ACTIONS.map(({ id }) => id))).toEqual([]);
  expect(repeated(ACTIONS.map(({ label }) => label))).toEqual([]);
});

test('each key is spelt as a press of it is reported', () => {
  const pressed = (keys: string) => ({
    key: keys.replace(/^((Mod|Alt|Shift)\+)*/, ''),
    metaKey: keys.includes('Mod+'),
    altKey: keys.includes('Alt+'),
    shiftKey: keys.includes('Shift+'),
  });
  expect(KEYS.map((keys) => keysOf(pressed(keys) as KeyboardEvent))).toEqual(KEYS);
});

test.each([
  ['Review changes', 'Compare with…'],
  ['diff', 'Compare with…'],
  ['export png', 'Export a picture…'],
])('the palette finds a command by what people call it: %s', (search, label) => {
  expect(matching(ACTIONS, search)).toMatchObject([{ label }]);
});
