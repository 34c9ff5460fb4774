import { FileInput, FileOutput, Link, TextSearch } from 'lucide-react';
import { satelliteAt } from '@core/diagram/layers';
import { usesAcrossFiles } from '@core/document/across-files';
import { edgeAt, nodeAt } from '@core/model/lookup';
import { showDialog } from '../../ui/dialogs';
import type { Feature } from '../../workspace/feature';
import { surroundingsOf } from '../../workspace/folder/around';
import type { OpenDocument } from '../../workspace/open-document';
import { showUses } from '../../workspace/renaming/UsesDialog';
import type { DocumentState } from '../../workspace/state';
import { showLinkedFiles } from './LinkedFilesDialog';
import { MoveDialog, selectedNodes } from './MoveDialog';
import { openFile, openLink } from './open-file';

/** The file that declares the selected element, or that the selected import names. */
function fileOfSelection({ selection: [key, other], topology }: DocumentState): string | undefined {
  if (key === undefined || other !== undefined) return undefined;
  return (nodeAt(topology, key) ?? edgeAt(topology, key))?.file ?? satelliteAt(topology, key)?.opens;
}

function openFileOfSelection(doc: OpenDocument): void {
  const state = doc.state();
  const [file, from] = [
    fileOfSelection(state),
    state.reading.locateElsewhere?.({ key: state.selection[0] ?? '' })?.span.from,
  ];
  if (file !== undefined) openLink(doc, file, from === undefined ? undefined : { from, to: from });
}

function findReferences(doc: OpenDocument): void {
  const [node] = selectedNodes(doc.state());
  if (!node) return;
  const { origin, folder } = surroundingsOf(doc);
  const uses = usesAcrossFiles(origin, { kind: 'node', name: node.name, key: node.key }, folder);
  if (uses.length > 0) showUses(uses);
  else doc.workspace.needs.notify(`No text names "${node.name}".`);
}

export const LINKS: Feature = {
  attach: (doc) => doc.events.fileWanted.listen((place) => openFile(doc, place)),
  actions: [
    {
      id: 'file.links',
      label: 'Linked files…',
      icon: Link,
      enabled: ({ reading }) => reading.links.length > 0,
      run: () => showLinkedFiles(),
    },
    {
      id: 'links.open',
      label: 'Open its file',
      icon: FileInput,
      keys: ['F12'],
      enabled: (state) => fileOfSelection(state) !== undefined,
      run: openFileOfSelection,
    },
    {
      id: 'links.references',
      label: 'Find references',
      icon: TextSearch,
      keys: ['Shift+F12'],
      enabled: (state) => state.selection.length === 1 && selectedNodes(state).length === 1,
      run: findReferences,
    },
    {
      id: 'links.move',
      label: 'Move to a new fragment…',
      icon: FileOutput,
      enabled: (state) =>
        !state.isReadOnly && state.topology.language.can.includeFiles && selectedNodes(state).length > 0,
      run: () => showDialog((close) => <MoveDialog onClose={close} />),
    },
  ],
};
