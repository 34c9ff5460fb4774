import { describe, expect, test } from 'vitest';
import { slice } from '../base/text/edit';
import { renameNode } from '../commands/nodes';
import { renameField } from '../commands/schema-renames';
import { renameSchema } from '../commands/schemas';
import { layeredDiagram, satelliteAt } from '../diagram/layers';
import { renameSatellite } from '../diagram/layers/edit';
import { documentAround, renameAcrossFiles, standsAlone, usesOfNameAt } from './across-files';
import { convert } from './convert';
import { readWithLinks } from './load-links';
import { linkTo, pathFromTop } from './texts';
import { readText } from '../testing/edit';

const CREW = `fragment crew {
  schemas {
    schema loaf { weight: number }
  }
  agent baker {
    outputs { crust: pale | dark }
  }
  flow {
    baker -> packer
  }
}
`;
const shop = (link, more = '') => `topology shop : [pipeline] {
  include "${link}"
  agent packer { outputs: loaf }
  agent taster {}${more}
  flow {
    baker -> taster [when baker.crust == dark]
  }
}
`;
const FILES = {
  'north.at': shop('./shared/crew.at'),
  'far/south.at': shop('../shared/all.at'),
  'far/south.at.scenarios.json': '{"version": 1, "scenarios": [{"name": "One", "responses": {"baker": [{}]}}]}',
  'shared/all.at': 'fragment all {\n  include "crew.at"\n}\n',
  'shared/crew.at': CREW,
  'other/crew.at': CREW,
  'other/west.at': shop('crew.at'),
  'alone.at': 'topology alone : [] {\n  import "./north.at" as north\n  agent baker {}\n}\n',
};

const folderOf = (files) => ({
  documents: Object.keys(files).filter((path) => path.endsWith('.at')),
  textAt: (path) => files[path],
});

async function placed(path, files = FILES) {
  const fetchFiles = async (links) =>
    new Map(links.map((link) => [link, files[pathFromTop(link, path)]]).filter(([, text]) => text !== undefined));
  const source = { format: 'at', text: files[path], files: new Map(), scenarios: files[`${path}.scenarios.json`] };
  return { path, reading: await readWithLinks(source, fetchFiles) };
}

async function renamed(path, old, command, files = FILES) {
  const changes = renameAcrossFiles(await placed(path, files), { old, name: 'fresh', command }, folderOf(files));
  return changes.refusal ?? Object.fromEntries(changes.map((change) => [change.path, change.after]));
}

const replaced = (old, paths, files = FILES) =>
  Object.fromEntries(paths.map((path) => [path, files[path].replaceAll(old, 'fresh')]));
const SHARERS = ['north.at', 'far/south.at', 'shared/crew.at'];

describe('a rename', () => {
  test.each(SHARERS)('from %s reaches all that include the declaration, and no namesake', async (path) => {
    const { 'far/south.at.scenarios.json': scenarios, ...texts } = await renamed(
      path,
      'baker',
      renameNode('agent:baker', 'fresh'),
    );
    expect(texts).toEqual(replaced('baker', SHARERS));
    expect(scenarios).toContain('"fresh"');
  });

  test('of a node that a shared fragment only uses renames its counterpart in each document', async () => {
    expect(await renamed('north.at', 'packer', renameNode('agent:packer', 'fresh'))).toEqual(
      replaced('packer', SHARERS),
    );
  });

  test('of a node that no shared file names stays in its document', async () => {
    expect(await renamed('north.at', 'taster', renameNode('agent:taster', 'fresh'))).toEqual(
      replaced('taster', ['north.at']),
    );
  });

  test.each([
    ['loaf', renameSchema('schema:loaf', 'fresh')],
    ['crust', renameField({ key: 'agent:baker', slot: 'outputs', path: ['properties', 'crust'] }, 'fresh')],
  ])('of %s crosses files too', async (old, command) => {
    expect(await renamed('shared/crew.at', old, command)).toMatchObject(replaced(old, SHARERS));
  });

  test('of a skill crosses files too', async () => {
    const user = (name) => `topology ${name} : [] {\n  include "./kit.at"\n  agent a { skills: [knead] }\n}\n`;
    const files = { 'a.at': user('a'), 'b.at': user('b'), 'kit.at': 'fragment kit {\n  skill knead {\n  }\n}\n' };
    expect(await renamed('a.at', 'knead', renameSatellite('skill:knead', 'fresh'), files)).toEqual(
      replaced('knead', Object.keys(files), files),
    );
  });

  test.each([
    ['\n  agent fresh {}', '"fresh" is already taken.'],
    ['\n  agent 1st {}', 'Fix the syntax errors first: the broken text may hide a use of this name.'],
  ])('is refused as a whole if one document has %j', async (more, reason) => {
    const files = { ...FILES, 'far/south.at': shop('../shared/all.at', more) };
    expect(await renamed('north.at', 'baker', renameNode('agent:baker', 'fresh'), files)).toBe(
      `In far/south.at, which has the name too: ${reason}`,
    );
  });
});

describe('the uses of a name', () => {
  async function usesOf(name, path) {
    const uses = usesOfNameAt(await placed(path), path, FILES[path].indexOf(name), folderOf(FILES));
    expect(new Set(uses.map((use) => slice(use.text, use)))).toEqual(new Set([name]));
    return uses.map((use) => `${use.path}${use.declares ? ' declares' : ''}`).toSorted();
  }

  test('are found in each file, once', async () => {
    expect(await usesOf('baker', 'north.at')).toEqual([
      'far/south.at',
      'far/south.at',
      'north.at',
      'north.at',
      'shared/crew.at',
      'shared/crew.at declares',
    ]);
  });

  test('are found from a fragment that does not declare it', async () => {
    expect(await usesOf('packer', 'shared/crew.at')).toEqual([
      'far/south.at declares',
      'north.at declares',
      'shared/crew.at',
    ]);
  });
});

test('the document around a fragment is a topology that includes it, and has the text that is being typed', () => {
  const around = documentAround('shared/crew.at', `${CREW}# typed`, folderOf({ ...FILES, 'north.at': '' }));
  expect([around.path, around.reading.source.files.get('../shared/crew.at')]).toEqual([
    'far/south.at',
    `${CREW}# typed`,
  ]);
  expect(documentAround('north.at', FILES['north.at'], folderOf(FILES))).toBeUndefined();
});

describe('an import', () => {
  test('is loaded and drawn as one card, and adds no node', async () => {
    const alone = await placed('alone.at');
    const { topology, findings } = alone.reading;
    expect(findings).toEqual([]);
    expect(layeredDiagram(topology, ['uses']).cards.map(({ name }) => name)).toEqual(['baker', 'north']);
    expect(satelliteAt(topology, 'import:north').opens).toBe('north.at');
    expect(standsAlone(alone, folderOf(FILES))).toBe(true);
    expect(JSON.stringify(convert(alone.reading, 'barnum').report)).not.toContain('is written in');
  });

  test('of a missing file is an error, and a package is not looked for', () => {
    const text = 'topology t : [] {\n  import "./gone.at" as gone\n  import "guild/pastry@1.2.0" as pastry\n}\n';
    expect(readText(text).findings.map(({ rule, span }) => [rule, slice(text, span)])).toEqual([
      ['missing-import', '"./gone.at"'],
    ]);
  });
});

test.each([
  ['a/b/c.at', 'a/d/e.at', '../b/c.at'],
  ['a/a', 'a/a/b.at', '../a'],
  ['c.at', 'b.at', 'c.at'],
  ['../c.at', 'a/b.at', '../../c.at'],
])('%s is linked from %s as %s', (path, from, link) => {
  expect([linkTo(path, from), pathFromTop(link, from)]).toEqual([link, path]);
});
