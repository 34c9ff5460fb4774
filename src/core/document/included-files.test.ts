import { describe, expect, test } from 'vitest';
import { slice } from '../base/text/edit';
import { connect } from '../commands/edges';
import { setField } from '../commands/entries';
import { removeElements, renameNode } from '../commands/nodes';
import { locationOf } from '../model/finding';
import { textOf } from '../model/reading';
import { readText } from '../testing/edit';
import { applyCommand } from './apply-command';
import { applyFix, check } from './check';
import { makePortable } from './make-portable';

const MAIN = `topology shop : [pipeline] {
  meta {
    version: "1.0.0"
  }
  include "./parts/crew.at"
  agent taker {
    model: sonnet
  }
  flow {
    taker -> baker
  }
}
`;
const crew = (lines) => `# The bakery
fragment crew {
  agent baker {
    model: sonnet # cheap enough
${lines}  }
}
`;
const withCrew = (text, others = {}) => readText(MAIN, { 'parts/crew.at': text, ...others });
const faultsOf = (reading) => check(reading).filter(({ severity }) => severity !== 'info');

function shown(reading, finding) {
  const { file, span } = locationOf(finding);
  return [finding.rule, file, slice(textOf(reading.source, file), span)];
}

describe('a fault in an included file', () => {
  test.each([
    ['    temprature: 0.5\n', 'misspelt-key', 'temprature', '    temperature: 0.5\n'],
    ['    thinking: hihg\n', 'bad-value', 'hihg', '    thinking: high\n'],
  ])('%j is placed in that file, and its fix changes only that file', (broken, rule, word, mended) => {
    const reading = withCrew(crew(broken));
    const [finding, ...others] = faultsOf(reading);
    expect([shown(reading, finding), others]).toEqual([[rule, 'parts/crew.at', word], []]);
    expect(slice(MAIN, finding.span)).toBe('"./parts/crew.at"');
    expect(applyFix(reading, finding.fixes[0]).reading.source).toEqual(withCrew(crew(mended)).source);
  });

  test('is found in a section that the main file has too', () => {
    const hooks = (type) => `hooks {\n hook ${type}-hook {\n on: Stop\n type: ${type}\n run: "a.sh"\n }\n }\n`;
    const reading = readText(MAIN.replace('flow {', `${hooks('command')}flow {`), {
      'parts/crew.at': crew('').replace('agent baker', `${hooks('comand')}agent baker`),
    });
    expect(faultsOf(reading).map((finding) => shown(reading, finding).slice(1))).toEqual([['parts/crew.at', 'comand']]);
  });

  test('is placed at the include that names a missing file, and at each syntax error further in', () => {
    const reading = withCrew(crew('').replace('agent', 'include "gone.at"\n  include "oven.at"\n  agent'), {
      'parts/oven.at': 'fragment oven {\n  agent 1st {\n  }\n}\n',
    });
    expect(reading.findings.map((finding) => shown(reading, finding))).toEqual([
      ['missing-link', 'parts/crew.at', '"gone.at"'],
      ['syntax', 'parts/oven.at', '1st'],
    ]);
  });

  test('of portability is mended with those of the main file', () => {
    const { reading, remaining } = makePortable(withCrew(crew('    timeout: "5m"\n')));
    expect([reading.source, remaining]).toEqual([withCrew(crew('    timeout: 5m\n')).source, []]);
  });
});

describe('a command', () => {
  const after = (command) => applyCommand(withCrew(crew('')), command).reading.source;

  test('renames a node in its own file, and its uses in the others', () => {
    const { text, files } = after(renameNode('agent:baker', 'cook'));
    expect([text, files.get('parts/crew.at')]).toEqual([MAIN, crew('')].map((old) => old.replace(/baker\b/, 'cook')));
  });

  test('changes one section of a file, and leaves the other as it is written', () => {
    const sections = (value) => crew('').replace('  agent', `  env {   A:   "${value}"   }\n  tools {   }\n  agent`);
    const { source } = applyCommand(withCrew(sections('1')), setField('document', ['env', 'A'], '2')).reading;
    expect(source).toEqual(withCrew(sections('2')).source);
  });

  test('removes a node from its own file', () => {
    const { text, files } = after(removeElements(['agent:baker']));
    expect(text).not.toContain('baker');
    expect(files.get('parts/crew.at')).toBe('# The bakery\nfragment crew {\n}\n');
  });

  test('puts what is new into the main file, and leaves the others as they are', () => {
    const { text, files } = after(connect('baker', 'taker', { max: 2 }));
    expect(text).toContain('baker -> taker');
    expect(files.get('parts/crew.at')).toBe(crew(''));
  });
});

test('a fault in a linked schema or in linked instructions is placed in that file', () => {
  const step = `{ name: "A", value_schema: { link: "./s.json" }, action: { kind: "Pool", instructions: { link: "a.md" } } }`;
  const reading = readText(`{ entrypoint: "A", steps: [${step}] }`, {
    's.json': '{ "type": "object", "minProperties": "two" }',
    'a.md': 'Do it.\nReturn [{"kind": "Nowhere", "value": {}}]',
  });
  expect(faultsOf(reading).map((finding) => shown(reading, finding))).toEqual([
    ['bad-schema', 's.json', '"two"'],
    ['kind-not-in-next', 'a.md', 'Nowhere'],
  ]);
});
