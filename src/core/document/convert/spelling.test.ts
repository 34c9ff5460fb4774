import { describe, expect, test } from 'vitest';
import { renameNode } from '../../commands/nodes';
import { firstDifference } from '../../model/equal';
import { corpusText, hasCorpus } from '../../testing/corpus';
import { edited, readText } from '../../testing/edit';
import { exportFolder } from '../folder';
import { read } from '../read';
import { convert } from '.';
import { allReaderFindings } from '../../model/reading';

const to = (format, text, options) => convert(readText(text), format, options).source.text;

const DSL = `# A bakery.
# It opens early.

topology bakery : [pipeline] { # the only one
  schemas {
    schema loaf {
      # In grams.
      weight: number
      note?: string # for the label
      flour: enum(rye, wheat)
      oven: {
        heat: number
      }
    }
  }

  # --- People ---

  agent mixer {
    tools: ["Read", "Write"]
    model: haiku   # cheap
    prompt { # keep it short
      Mix the dough.
      # This line is part of the prompt.
    }
  }

  # Bakes what was mixed.
  agent baker {
    model: sonnet
    outputs: loaf
    # Nothing else yet.
  }
  agent seller {
    model: haiku
  }

  meta {
    version: "1.0.0"
  }

  flow {
    # Again if it is too light.
    baker -> mixer [when baker.weight < 400, max 2]

    mixer -> baker -> seller # the usual way
  }
}
# The end.
`;

const CONFIG = `// A laundry.
{
  entrypoint: 'Wash', // always first
  steps: [
    /* The wet part,
       which is slow. */
    {
      name: 'Wash',
      // A placeholder.
      action: { kind: 'Command', script: 'echo "[]"' },
      next: ['Dry'],
    },
    // The dry part.
    {
      name: 'Dry',
      action: { kind: 'Command', script: 'true' },
      next: [],
      // Folding comes later.
    },
  ],
}
`;

describe('a round trip', () => {
  test('returns .at text with its comments and spellings', () => {
    expect(to('at', to('barnum', DSL))).toBe(DSL);
    expect(to('at', to('barnum', `\uFEFF${DSL.replaceAll('\n', '\r\n')}`))).toBe(DSL);
  });

  test('through a folder export returns the comments too', () => {
    const { text } = convert(read(exportFolder(readText(DSL)).source), 'at').source;
    expect(text).toBe(DSL);
  });

  test('says that the comments of an included file are lost', () => {
    const reading = readText('topology t : [] {\n include "a.at"\n}', { 'a.at': '# Shared.\nfragment a {\n}' });
    expect(convert(reading, 'barnum').report).toContainEqual(
      expect.objectContaining({ effect: 'lost', message: 'The comments of a.at are left out.' }),
    );
  });

  test('returns a config with its comments and spellings', () => {
    expect(to('barnum', to('at', CONFIG))).toBe(CONFIG);
  });

  test('keeps the comments that were added on the other side too', () => {
    const config = `// Seen by the night shift.\n${to('barnum', DSL)}`;
    const dsl = to('at', config);
    expect(dsl).toContain('# Bakes what was mixed.');
    expect(to('barnum', dsl)).toMatch(/^\/\/ Seen by the night shift/);
  });

  test('carries nothing for a text that is written as we write', () => {
    const usual = to('at', to('barnum', DSL, { plain: true }));
    expect(to('barnum', usual)).not.toContain('spelling');
  });

  test('drops comments with plain, and says so', () => {
    const { source, report } = convert(readText(DSL), 'barnum', { plain: true });
    expect(source.text).not.toContain('bakery');
    expect(report).toContainEqual(
      expect.objectContaining({ effect: 'lost', message: expect.stringContaining('12 comments') }),
    );
    expect(convert(readText(DSL), 'barnum').report.filter(({ effect }) => effect === 'lost')).toEqual([]);
  });

  test.skipIf(!hasCorpus)('returns every line of the largest example', () => {
    const linesOf = (text) =>
      text
        .split('\n')
        .map((line) => line.trim().replaceAll(/ +/g, ' '))
        .filter(Boolean)
        .toSorted();
    const text = corpusText('at/files/kitchen-sink.at');
    expect(linesOf(to('at', to('barnum', text)))).toEqual(linesOf(text));
  });
});

describe('after an edit on the other side', () => {
  test('a comment stays with a node that was renamed', () => {
    const dsl = to('at', edited(to('barnum', DSL), renameNode('agent:baker', 'cook')));
    expect(dsl).toContain('# Bakes what was mixed.\n  agent cook {');
    const config = to('barnum', edited(to('at', CONFIG), renameNode('action:Dry', 'Spin')));
    expect(config).toContain("// The dry part.\n    {\n      name: 'Spin'");
  });

  test('the edit wins over a noted spelling, and no comment is lost', () => {
    const config = to('barnum', DSL).replaceAll('"rye", "wheat"', '"rye", "spelt"').replace('"max": 2', '"max": 5');
    const dsl = to('at', config);
    expect(dsl).toContain('flour: rye | spelt');
    expect(dsl).toContain('# Again if it is too light.\n    baker -> mixer [when baker.weight < 400, max 5]');
    expect(dsl.match(/#/g)).toHaveLength(DSL.match(/#/g).length);
  });

  test.each([
    ['barnum', 'at', DSL, '"# In grams."', String.raw`"x\nagent intruder { }"`],
    ['barnum', 'at', DSL, '"mixer -> baker -> seller"', '"mixer -> seller"'],
    ['barnum', 'at', DSL, '"note?: string"', '"note?: string } } agent intruder {"'],
    ['barnum', 'at', DSL, '" # keep it short"', '" # } agent intruder {"'],
    ['at', 'barnum', CONFIG, '"// A placeholder."', '"/* x */ 1, /* y */"'],
    ['at', 'barnum', CONFIG, '" // always first"', String.raw`" // x\nentrypoint: 2,"`],
  ])('a damaged note changes no meaning: %s to %s, case %#', (there, back, text, noted, damaged) => {
    const converted = to(there, text);
    expect(converted).toContain(noted);
    const result = readText(to(back, converted.replace(noted, damaged)));
    expect(allReaderFindings(result)).toEqual([]);
    expect(firstDifference(result.topology, readText(text).topology)).toBeUndefined();
  });

  test('notes of an unknown version are not applied', () => {
    const config = to('barnum', DSL).replace(/("spelling": \{\s+"version": )1/, '$12');
    expect(to('at', config)).not.toContain('A bakery');
  });
});
