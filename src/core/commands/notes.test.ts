import { describe, expect, test } from 'vitest';
import { applyCommand } from '../document/apply-command';
import { convert } from '../document/convert';
import { mirrorEdit, mirrorOf, unkeptEdits } from '../document/convert/mirror';
import { read } from '../document/read';
import { sequence } from '../model/command';
import { firstDifference } from '../model/equal';
import { firstNoteDifference } from '../model/notes';
import { edited, expectEdit, readText, refusalOf } from '../testing/edit';
import { updateEdge } from './edges';
import { extractFragment, insertFragment } from './fragments';
import { changeKind } from './kinds';
import { addNode, removeElements, renameNode } from './nodes';
import { addFreeNote, renameFrame, setFrame, setNote } from './notes';
import { allReaderFindings } from '../model/reading';

const AT = `# The header of the file.
topology t : [pipeline] {
  # --- Agents ---
  # Writes the draft.
  # Frame: Writing
  agent a {
    # About the model.
    model: opus
  }

  # ======
  # Others
  # ======
  agent b {
    model: opus
  }

  # Set apart by a blank line.

  agent c {
    model: opus
  }

  flow {
    # Both at once.
    # a -> c: Only at night.
    a -> [b, c]
    # c -> a [max 2]
    b -> c
  }
}

# Note: Ask about the budget.
# TODO: before Friday
`;

const CONFIG = `{
  "entrypoint": "A",
  "steps": [
    // Splits the work.
    {
      "name": "A",
      "action": { "kind": "Pool", "instructions": { "inline": "Split." } },
      // A -> C: Rarely.
      "next": ["B", "C"]
    },
    /* Does
     * the work. */
    { "name": "B", "action": { "kind": "Pool", "instructions": { "inline": "Work." } }, "next": ["C"] },
    {
      "name": "C",
      "action": { "kind": "Pool", "instructions": { "inline": "Sum up." } },
      "next": []
    }
  ]
}
`;
const STRICT = CONFIG.replaceAll(/^ *(?:\/\/|\/\*|\*).*\n/gm, '');

function notesIn({ topology: { nodes, edges, notes = [] } }) {
  const noted = [...nodes, ...edges].filter(({ note, frame }) => note ?? frame);
  return {
    ...Object.fromEntries(noted.map(({ key, note, frame }) => [key, frame ? [note, frame] : note])),
    free: notes.map(({ text }) => text),
  };
}

const expectChange = (text, command, from, to) => {
  expect(text).toContain(from);
  expectEdit(command, { before: text, after: text.replace(from, to) });
};

describe('reading', () => {
  test.each([
    ['as it is', AT],
    ['with CRLF and a byte-order mark', `\uFEFF${AT.replaceAll('\n', '\r\n')}`],
    ['without indentation', AT.replaceAll(/^ +/gm, '')],
  ])('banners, disabled code and comments that stand apart are no notes, %s', (_, text) => {
    expect(notesIn(readText(text))).toEqual({
      'agent:a': ['Writes the draft.', 'Writing'],
      'edge:a -> b': 'Both at once.',
      'edge:a -> c': 'Only at night.',
      free: ['Ask about the budget.\nTODO: before Friday'],
    });
  });

  test('a config has them in line and block comments', () => {
    expect(notesIn(readText(CONFIG))).toEqual({
      'agent:A': 'Splits the work.',
      'agent:B': 'Does\nthe work.',
      'edge:A -> C': 'Rarely.',
      free: [],
    });
  });

  test('a note is no difference in meaning', () => {
    const [a, b] = [AT, AT.replace('the draft', 'a draft')].map((text) => readText(text).topology);
    expect([firstDifference(a, b), firstNoteDifference(a, b)]).toEqual([undefined, 'the note on a']);
  });
});

describe('writing changes only the comment', () => {
  test.each([
    ['a new note', setNote('agent:b', ' One\n\ntwo \n'), '  agent b', '  # One\n  #\n  # two\n  agent b'],
    ['a changed note', setNote('agent:a', 'Drafts.'), 'Writes the draft.', 'Drafts.'],
    ['an emptied note', setNote('agent:a', ''), '  # Writes the draft.\n', ''],
    ['a note on an edge', setNote('edge:b -> c', 'Late.'), '    b -> c', '    # Late.\n    b -> c'],
    ['a note like a banner', setNote('agent:c', '--- x ---'), '  agent c', '  # \\--- x ---\n  agent c'],
    ['a frame', setFrame(['agent:c'], ' The  end '), '  agent c', '  # Frame: The end\n  agent c'],
    ['a renamed frame', renameFrame('Writing', 'Drafting'), 'Frame: Writing', 'Frame: Drafting'],
    ['a new free note', addFreeNote('More'), 'Friday\n', 'Friday\n\n# Note: More\n'],
    ['a changed free note', setNote('note:Ask about the budget.', 'Done'), /Ask.*Friday/s.exec(AT)[0], 'Done'],
    ['a deleted free note', removeElements(['note:Ask about the budget.']), /\n# Note.*/s.exec(AT)[0], ''],
  ])('%s', (_, command, from, to) => expectChange(AT, command, from, to));

  test('in a config with comments', () => {
    expectChange(
      CONFIG,
      setNote('edge:B -> C', 'Always.'),
      '/* Does\n     * the work. */',
      '// Does\n    // the work.\n    // B -> C: Always.',
    );
    expectChange(CONFIG, setFrame(['agent:A'], 'Start'), 'work.\n    {', 'work.\n    // Frame: Start\n    {');
  });

  test('in an included file', () => {
    const reading = readText('topology t : [] {\n  include "part.at"\n}\n', { 'part.at': '# Old\nagent a {\n}\n' });
    const { source } = applyCommand(reading, setNote('agent:a', 'New')).reading;
    expect([source.text, source.files.get('part.at')]).toEqual([reading.source.text, '# New\nagent a {\n}\n']);
  });

  test('a frame cannot take the name of another', () => {
    const twoFrames = edited(AT, setFrame(['agent:b'], 'Rest'));
    expect(refusalOf(twoFrames, renameFrame('Rest', 'Writing'))).toMatch(/named "Writing" already/);
  });
});

describe('a strict config', () => {
  const noting = sequence(
    setNote('agent:A', 'One'),
    setNote('edge:A -> B', 'Two'),
    setFrame(['agent:B'], 'F'),
    addFreeNote('Three'),
  );
  const wanted = { 'agent:A': 'One', 'agent:B': [undefined, 'F'], 'edge:A -> B': 'Two', free: ['Three'] };

  test('stays strict, and is as before once the notes are gone', () => {
    const text = edited(STRICT, noting);
    expect(JSON.parse(text).steps[0].action['x-topology'].note).toBe('One');
    expect(notesIn(readText(text))).toEqual(wanted);
    expect(allReaderFindings(readText(text))).toEqual([]);
    const clearing = sequence(
      setNote('agent:A', ''),
      setNote('edge:A -> B', ''),
      setFrame(['agent:B'], undefined),
      setNote('note:Three', ''),
    );
    expect(JSON.parse(edited(text, clearing))).toEqual(JSON.parse(STRICT));
  });

  test('gets comments where its file may have them', () => {
    const { reading } = applyCommand(readText(STRICT), noting, { takesComments: true });
    expect(notesIn(reading)).toEqual(wanted);
    expect(reading.source.text).not.toContain('x-topology');
  });
});

describe('notes follow', () => {
  test('a rename', () => {
    expect(edited(AT, renameNode('agent:c', 'd'))).toContain(
      '    # Both at once.\n    # a -> d: Only at night.\n    a -> [b, d]',
    );
  });

  test('a deletion, which leaves banners and passes no note on', () => {
    const text = edited(AT, removeElements(['agent:a']));
    expect(text).toContain('# --- Agents ---');
    expect(text).not.toMatch(/draft|Frame|night|at once/);
    expect(edited(CONFIG, removeElements(['agent:B']))).not.toContain('Does');
  });

  test('but a comment above several edges stays while one of them does', () => {
    expect(edited(AT, removeElements(['edge:a -> b']))).toContain(
      '    # Both at once.\n\n    # Only at night.\n    a -> c',
    );
  });

  test('an edge onto a line of its own', () => {
    expect(edited(AT, updateEdge('edge:a -> c', { max: 2 }))).toContain(
      '    # Both at once.\n    a -> b\n    # Only at night.\n    a -> c [max 2]',
    );
  });

  test('a copy', () => {
    const duplicate = (topology) => insertFragment(extractFragment(topology, ['agent:a']))(topology);
    expect(edited(AT, duplicate)).toContain('  # Writes the draft.\n  # Frame: Writing\n  agent a-2 {');
  });

  test('the copy of a whole frame, which is another frame, and of a free note', () => {
    const keys = ['agent:a', 'agent:b', 'note:Ask about the budget.'];
    const text = edited(
      AT,
      sequence(setFrame(keys, 'Writing'), (topology) => insertFragment(extractFragment(topology, keys))(topology)),
    );
    const { nodes, notes } = readText(text).topology;
    expect(nodes.map(({ frame }) => frame)).toEqual(['Writing', 'Writing', undefined, 'Writing 2', 'Writing 2']);
    expect(notes[1].text).toBe(notes[0].text);
  });

  test('the copy of a frame with one node, which is another frame unless that node is all that is copied', () => {
    const framesAfterCopying = (...keys: string[]) => {
      const copy = sequence(setFrame(['agent:a'], 'Solo'), (all) => insertFragment(extractFragment(all, keys))(all));
      return readText(edited(AT, copy)).topology.nodes.flatMap(({ frame }) => frame ?? []);
    };
    expect(framesAfterCopying('agent:a', 'agent:b')).toEqual(['Solo', 'Solo 2']);
    expect(framesAfterCopying('agent:a')).toEqual(['Solo', 'Solo']);
  });

  test('a change of kind, which moves the block', () => {
    const text = edited(AT, changeKind('agent:a', 'gate'));
    expect(text.split('Writes the draft.')).toHaveLength(2);
    expect(notesIn(readText(text))['gate:a']).toEqual(['Writes the draft.', 'Writing']);
  });

  test('and a new node does not take a comment that was there before it', () => {
    const text = edited('topology t : [] {\n  # Agents go here.\n}\n', addNode('agent'));
    expect(text).toContain('  # Agents go here.\n\n  agent agent-1');
  });

  test.each([
    [AT, 'barnum', 'Writes the draft.'],
    [CONFIG, 'at', 'Splits the work.'],
  ])('a conversion, once each, and come back as comments', (text, to, note) => {
    const original = readText(text);
    const there = read(convert(original, to).source);
    expect(notesIn(there)).toEqual(notesIn(original));
    expect(there.source.text.split(note)).toHaveLength(2);
    const back = read(convert(there, original.source.format).source);
    expect(notesIn(back)).toEqual(notesIn(original));
    expect(back.source.text).toMatch(new RegExp(`^ *(#|//) ${note}$`, 'm'));
  });

  test('an edit in the mirror', () => {
    const mirror = mirrorOf(readText(CONFIG));
    const typed = readText(mirror.source.text.replace('Splits the work.', 'Divides.'));
    expect(unkeptEdits(mirror, typed)).toEqual([]);
    expect(edited(CONFIG, mirrorEdit(mirror, typed))).toBe(CONFIG.replace('Splits the work.', 'Divides.'));
  });
});
