import { describe, expect, test } from 'vitest';
import { atCorpus, readCorpusFile } from '../checks/testing/findings';
import { isRefusal } from '../model/command';
import { read } from '../document/read';
import { hasSyntaxError, NO_FILES, type Reading } from '../model/reading';
import { corpusCases, hasCorpus } from '../testing/corpus';
import { readText } from '../testing/edit';
import { formatDocument } from '.';

function formatted(reading: Reading) {
  const result = formatDocument(reading);
  if (isRefusal(result)) throw new Error(`${result.refusal}\n${reading.source.text}`);
  return result.text;
}

const MESSY = `# top


topology t : [pipeline] {   # header

agent a { model:opus, tools: [Read] }
      agent b
{
# about the model
model: opus   # why
tools: [
Read, # one
]
prompt { # note
        Line one
          # nested

        Line two }
retry { max: 2 }


}
flow {
a   -> b [max 2]
}
}`;

const TIDY = `# top

topology t : [pipeline] { # header

  agent a {
    model: opus
    tools: [Read]
  }
  agent b {
    # about the model
    model: opus # why
    tools: [
      Read, # one
    ]
    prompt { # note
      Line one
        # nested

      Line two
    }
    retry { max: 2 }
  }
  flow {
    a   -> b [max 2]
  }
}
`;

test('.at is laid out, with its comments, line ends and byte-order mark', () => {
  expect(formatted(readText(MESSY))).toBe(TIDY);
  const dressed = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  expect(formatted(readText(dressed(MESSY)))).toBe(dressed(TIDY));
});

test('JSON5 keeps its comments and spelling, and short lines stay whole', () => {
  const text = `// top\n{steps:[ // why\n{name:'A',next:["A",],\n\n\n/* own */\naction:{kind:"Command",script:"a,b"}},],options:{\n}}`;
  expect(formatted(readText(text))).toBe(
    `// top\n{\n  steps: [ // why\n    {\n      name: 'A',\n      next: ["A",],\n\n      /* own */\n      action: { kind: "Command", script: "a,b" }\n    },\n  ],\n  options: {}\n}\n`,
  );
});

test('line ends that cannot be kept are refused', () =>
  expect(formatDocument(readText('topology t : [] {\r}\r')).refusal).toContain('carriage return'));

test('broken text is refused', () => expect(formatDocument(readText('topology t : [] {'))).toHaveProperty('refusal'));

describe.skipIf(!hasCorpus)('the corpus', () => {
  test('the flat examples are indented', () => {
    expect(formatted(readCorpusFile('pages/code-review.at'))).toContain(
      '\n    review-result {\n      verdict: string\n',
    );
    expect(formatted(readCorpusFile('pages/snippet-flow.at'))).toMatch(/^flow \{\n {2}analyst/);
    expect(formatted(readCorpusFile('pages/order.json'))).toContain('\n      "name": "Ship",\n');
  });

  test('formatting changes only white space and commas, and a second time nothing', () => {
    const configs = corpusCases('barnum/cases.json').map(({ source }: { source: string }) =>
      read({ format: 'barnum', text: source, files: NO_FILES }),
    );
    for (const reading of [...atCorpus().map((entry) => entry.reading), ...configs].filter(
      (each) => !hasSyntaxError(each),
    )) {
      const text = formatted(reading);
      expect(text.replaceAll(/[\s,]/g, '')).toBe(reading.source.text.replaceAll(/[\s,]/g, ''));
      expect(formatted(read({ ...reading.source, text }))).toBe(text);
    }
  });
});
