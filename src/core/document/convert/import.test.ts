import { expect, test } from 'vitest';
import { createKeys } from '../../model/keys';
import { check } from '../check';
import { read } from '../read';
import { printReport } from '.';
import { importFiles } from './import';

/** Each line names a node, which hands over to the next. */
const checklist = {
  title: 'a checklist',
  recognises: ({ path }) => path.endsWith('.list'),
  read([{ text }]) {
    if (text === '') return { refusal: 'The checklist is empty.' };
    const [keys, names] = [createKeys(), text.split('\n')];
    const nodes = names.map((name) => ({ key: keys.node('agent', name), kind: 'agent', name, entries: [] }));
    const edges = names.slice(1).map((to, at) => ({ key: keys.edge(names[at], to), from: names[at], to, entries: [] }));
    const notes = [{ effect: 'changed', key: nodes[0].key, message: 'It is taken for the start.' }];
    return { topology: { patterns: [], nodes, edges, schemas: [], sections: [] }, notes };
  },
};

test('a source gives only nodes and edges, and the result is a sound document', () => {
  const files = [
    { path: 'day.list', text: 'wake\nBrew tea' },
    { path: 'photo.txt', text: '' },
  ];
  const { source, report } = importFiles(files, [checklist]);
  const reading = read(source);
  expect(reading.topology.edges).toMatchObject([{ from: 'wake', to: 'Brew-tea' }]);
  expect(check(reading).filter(({ severity }) => severity !== 'info')).toEqual([]);
  expect(printReport(report)).toContain('photo.txt is left out, since it is not a checklist.');
  expect(printReport(report)).toContain('agent wake: It is taken for the start.');
});

test.each([
  ['photo.txt', 'Nothing here can be imported: it is not a checklist.'],
  ['day.list', 'The checklist is empty.'],
])('%s is refused with a reason', (path, refusal) => {
  expect(importFiles([{ path, text: '' }], [checklist])).toEqual({ refusal });
});
