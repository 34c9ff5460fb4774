import { afterEach, expect, test, vi } from 'vitest';
import { mirrorOf } from '@core/document/convert/mirror';
import { REVIEW_AT } from '@core/document/convert/testing/samples';
import { NO_FILES } from '@core/model/reading';
import { undo } from '../../workspace/history';
import type { OpenDocument } from '../../workspace/open-document';
import { createWorkspace, openDocument } from '../../workspace/workspace';
import { createMirrorTyping } from './typing';

afterEach(() => void vi.useRealTimers());

async function openMirror() {
  const workspace = createWorkspace({ notify: () => undefined, layoutEngine: () => Promise.resolve(undefined) });
  const source = { format: 'at', text: REVIEW_AT, files: NO_FILES } as const;
  const doc = openDocument(workspace, { fileName: 't.at', source }) as OpenDocument;
  await vi.waitUntil(() => !doc.state().isLayingOut, { timeout: 30_000 });
  vi.useFakeTimers();
  vi.stubGlobal('window', Object.assign(new EventTarget(), { setTimeout }));
  const [typing, mirror] = [doc.part(createMirrorTyping), mirrorOf(doc.state().reading)];
  const typeNames = (...names) => {
    for (const name of names) typing.type(mirror.source.text.replace('"name": "send"', `"name": "${name}"`), mirror);
  };
  return { doc, typing, typeNames, text: () => doc.state().reading.source.text };
}

const renamed = (name) => REVIEW_AT.replaceAll('send', name);

test('a name that is retyped key by key reaches the source at each key, and is undone in one step', async () => {
  const { doc, typeNames, text } = await openMirror();
  typeNames('sen', 'se', 's', '', 'p');
  expect(text()).toBe(renamed('p'));
  typeNames('po', 'pos', 'post');
  vi.runAllTimers();
  expect(text()).toBe(renamed('post'));
  undo(doc);
  expect(text()).toBe(REVIEW_AT);
});

test('keys that end in a draft leave the source as it was at the pause before them', async () => {
  const { typing, typeNames, text } = await openMirror();
  typeNames('sende', 'sender');
  vi.runAllTimers();
  typeNames('sende', 'se', 's', '');
  expect(typing.store.getState()?.fault).toBeUndefined();
  vi.runAllTimers();
  expect(typing.store.getState()?.fault).toContain('A name cannot be empty.');
  expect(text()).toBe(renamed('sender'));

  typeNames('p', '');
  typing.leave();
  typing.discard();
  expect(text()).toBe(renamed('sender'));
});
