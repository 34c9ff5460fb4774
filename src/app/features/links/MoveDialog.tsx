import { useState, type ReactElement } from 'react';
import { counted } from '@core/base/text/wording';
import { fileNameFor } from '@core/document/file-names';
import { moveToFragment } from '@core/document/move-to-fragment';
import { isOwnFile, pathFromTop } from '@core/document/texts';
import { isRefusal } from '@core/model/command';
import { nodeAt } from '@core/model/lookup';
import type { TopologyNode } from '@core/model/model';
import { linkPath } from '@core/model/reading';
import { messageOf } from '../../ui/notices';
import { changeSource } from '../../workspace/dispatch';
import { placeOf } from '../../workspace/folder/around';
import { presentFiles } from '../../workspace/folder/open-folder';
import { useDocument } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { savingOf } from '../../workspace/saving/state';
import type { DocumentState } from '../../workspace/state';
import { PathDialog } from './PathDialog';

export const selectedNodes = ({ selection, topology }: DocumentState): TopologyNode[] =>
  selection.flatMap((key) => nodeAt(topology, key) ?? []);

/** Why a new file cannot have this path, as far as the disk and the other tabs go. */
async function whyTaken(doc: OpenDocument, link: string): Promise<string | undefined> {
  const { file } = savingOf(doc);
  if (file?.disk.place && /^(?:\.\.)?\//.test(pathFromTop(link, placeOf(doc))))
    return `${link} is outside the folder, where nothing is written.`;
  const [onDisk] = (await file?.disk.read([{ path: link, version: null }])) ?? [];
  const isInOtherTab = file?.disk.place && presentFiles(doc.workspace).has(pathFromTop(link, placeOf(doc)));
  if (onDisk?.withheld !== undefined) return `${link} cannot be used. ${onDisk.withheld}`;
  return onDisk || isInOtherTab || isOwnFile(link, doc.state().fileName) ? `${link} exists already.` : undefined;
}

async function move(doc: OpenDocument, nodes: readonly TopologyNode[], typed: string): Promise<string | undefined> {
  const path = fileNameFor(typed, doc.state().reading.source.format);
  const taken = await whyTaken(doc, linkPath(path)).catch(messageOf);
  const keys = nodes.map(({ key }) => key);
  const source = moveToFragment(doc.state().reading, keys, path);
  const refusal = isRefusal(source) ? source.refusal : (taken ?? changeSource(doc, source, { quiet: true }));
  if (refusal === undefined) doc.workspace.needs.notify(`Moved ${counted(nodes.length, 'node')} to ${linkPath(path)}.`);
  return refusal;
}

export function MoveDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const doc = useDocument();
  const [nodes] = useState(() => selectedNodes(doc.state()));
  return (
    <PathDialog
      title={`Move ${counted(nodes.length, 'node')} to a new fragment`}
      description="This document will include the new file, and means the same as before. The next save creates the file."
      label="Path, from the folder of this document"
      suggestedPath={fileNameFor(`parts/${nodes[0]?.name}`, doc.state().reading.source.format)}
      verb="Move"
      onSubmit={(path) => move(doc, nodes, path)}
      onClose={onClose}
    />
  );
}
