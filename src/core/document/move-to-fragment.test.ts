import { expect, test } from 'vitest';
import { readText } from '../testing/edit';
import { moveToFragment } from './move-to-fragment';

const TEXT = `topology shop : [pipeline] {
  agent taker {
    model: haiku
  }

  # Starts at four.
  agent baker {
    model: sonnet # cheap enough
    prompt {
      Bake.

        Slowly.
    }
  } # the only one

  agent packer {
    model: haiku
  }

  gates {
    gate taste {
      after: baker
    }
  }

  flow {
    taker -> baker -> packer
  }
}
`;
const KEYS = ['agent:baker', 'agent:packer', 'gate:taste'];
const moved = (text, keys = KEYS, path = 'parts/crew.at') => moveToFragment(readText(text), keys, path);

test.each(['\n', '\r\n'])('moves nodes as they are written, with the edges among them (%j)', (lineBreak) => {
  const own = (text) => text.replaceAll('\n', lineBreak);
  const { text, files } = moved(own(TEXT));
  expect(text).toBe(
    own(`topology shop : [pipeline] {
  include "./parts/crew.at"
  agent taker {
    model: haiku
  }

  flow {
    taker -> baker
  }
}
`),
  );
  const between = TEXT.slice(TEXT.indexOf('  # Starts'), TEXT.indexOf('  flow'));
  expect(files.get('parts/crew.at')).toBe(own(`fragment crew {\n${between}  flow {\n    baker -> packer\n  }\n}\n`));
});

test.each([
  ['a choice would be split', 'taker -> baker -> packer\n    baker -> taker [max 2]'],
  ['a comment would be lost', 'taker -> baker\n    baker -> packer # while warm'],
  ['a note would be lost', 'taker -> baker\n    # While warm.\n    baker -> packer'],
])('leaves the edges where %s', (_, flow) => {
  const { text, files } = moved(TEXT.replace('taker -> baker -> packer', flow));
  expect(text).toContain(flow);
  expect(files.get('parts/crew.at')).not.toContain('->');
});

test('leaves a prompt whose last line looks like a comment whole', () => {
  const text = 'topology t : [] {\n  agent a { prompt {\n  # Title\n  } }\n  agent b {}\n  flow { a -> b }\n}\n';
  expect(moved(text, ['agent:b']).files.get('parts/crew.at')).toBe('fragment crew {\n  agent b {}\n}\n');
});

test('refuses to change where a run starts', () => {
  expect(moved('topology t : [] {\n  agent a {}\n  agent b {}\n}\n', ['agent:a']).refusal).toMatch(
    /^A run would start/,
  );
});

test.each(['/crew.at', 'a"b.at', 'a\\b.at', 'parts/.at', 'crew.json'])('refuses the path %s', (path) => {
  expect(moved(TEXT, KEYS, path).refusal).toMatch(/^Use a path/);
});
