import { expect, test } from 'vitest';
import { readText } from '../../testing/edit';
import { blockText, withBlockText } from './schema-text';

const TEXT = `topology t : [] {
	schemas {
		card {
			# by eye
			mark: good | poor

			points: number
		}
	}
	agent a {
		outputs: card
		outputs { ok: yes | no }
	}
}
`;
const CARD = { key: 'schema:card' };

test.each([TEXT, TEXT.replaceAll('\n', '\r\n'), TEXT.replaceAll('\t', '')])('edits the block in place %#', (text) => {
  const reading = readText(text);
  const shown = blockText(reading, CARD);
  expect(shown).toBe('# by eye\nmark: good | poor\n\npoints: number');
  expect(withBlockText(reading, CARD, shown.replace('number', 'integer')).source.text).toBe(
    text.replace('number', 'integer'),
  );
});

test("shows a node's block, and nothing for one that is absent", () => {
  const slot = (name) => blockText(readText(TEXT), { key: 'agent:a', slot: name });
  expect([slot('outputs'), slot('inputSchema')]).toEqual(['ok: yes | no', undefined]);
});

test('places a fault in the typed text', () => {
  const [fault] = withBlockText(readText(TEXT), CARD, 'a: string\n!!\nb: string');
  expect(fault.span.from).toBe(10);
});

test.each(['a: {', 'a: string\n}\nother {\nb: string'])('refuses %j, which would reach outside the block', (typed) => {
  expect(withBlockText(readText(TEXT), CARD, typed)).toEqual([
    expect.objectContaining({ message: expect.any(String) }),
  ]);
});
