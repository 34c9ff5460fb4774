import { expect, test, vi } from 'vitest';
import { NO_FILES } from '@core/model/reading';
import { toggleFold } from '../../workspace/folds';
import type { OpenDocument } from '../../workspace/open-document';
import { select } from '../../workspace/selection';
import { createWorkspace, openDocument } from '../../workspace/workspace';
import { spotAtSelection } from './spots';

test('what is added after a folded frame follows the last of its nodes', async () => {
  const workspace = createWorkspace({ notify: () => undefined, layoutEngine: () => Promise.resolve(undefined) });
  const framed = ['mixer', 'baker'].map((name) => `# Frame: Kitchen\nagent ${name} {}\n`).join('');
  const doc = openDocument(workspace, {
    fileName: 't.at',
    source: { format: 'at', text: `topology t {\n${framed}flow { mixer -> baker }\n}`, files: NO_FILES },
  }) as OpenDocument;
  await vi.waitUntil(() => !doc.state().isLayingOut, { timeout: 30_000 });
  const frame = doc.state().diagram.frames![0]!.key;
  toggleFold(doc, frame);
  select(doc, [frame]);
  expect(spotAtSelection(doc)).toEqual({ joint: { after: ['baker'] } });
});
