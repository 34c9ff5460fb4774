import { FileOutput, Link, Unlink } from 'lucide-react';
import type { ReactElement } from 'react';
import { extractToFile, inlineLink, type LinkSlot } from '@core/commands/links';
import { legalName } from '@core/languages/at/carried/names';
import { isOwnFile } from '@core/document/texts';
import { linkPath } from '@core/model/reading';
import { textAt } from '@core/model/entries';
import type { TopologyNode } from '@core/model/model';
import { dispatch } from '../../workspace/dispatch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { IconButton } from '../../ui/Button';
import { showDialog } from '../../ui/dialogs';
import { showLinkedFiles } from './LinkedFilesDialog';
import { PathDialog } from './PathDialog';
import './links.css';

const SLOTS = {
  inputLink: { noun: 'schema', folder: 'schemas', ending: 'json' },
  promptLink: { noun: 'instructions', folder: 'instructions', ending: 'md' },
};

interface LinkProps {
  readonly node: TopologyNode;
  readonly slot: LinkSlot;
}

function ExtractDialog({ node, slot, onClose }: LinkProps & { readonly onClose: () => void }): ReactElement {
  const doc = useDocument();
  const { noun, folder, ending } = SLOTS[slot];
  const extract = (path: string): string | undefined =>
    isOwnFile(linkPath(path), doc.state().fileName)
      ? 'That is the name of the config itself, or of a side file of it. Choose another.'
      : dispatch(doc, extractToFile(node.key, slot, path), { quiet: true });
  return (
    <PathDialog
      title={`Extract the ${noun} to a file`}
      description={`"${node.name}" will link to the file instead.`}
      label="Path, from the folder of the config"
      suggestedPath={`${folder}/${legalName(node.name).toLowerCase()}.${ending}`}
      verb="Extract"
      onSubmit={extract}
      onClose={onClose}
    />
  );
}

/** Where a step's schema or instructions are kept, with the way to a file and back. Only Barnum has links. */
export function LinkControl({ node, slot }: LinkProps): ReactElement | undefined {
  const doc = useDocument();
  const { files } = useDocumentState((state) => state.reading.source);
  const { can } = useDocumentState((state) => state.topology.language);
  const { noun } = SLOTS[slot];
  const link = node[slot];
  const hasContent = (slot === 'inputLink' ? node.inputSchema : textAt(node.entries, 'prompt')) !== undefined;
  if (!can.linkFields || (link === undefined && !hasContent)) return undefined;
  if (link === undefined) {
    const ask = (): void => showDialog((close) => <ExtractDialog node={node} slot={slot} onClose={close} />);
    return (
      <button type="button" className="link-extract" onClick={ask}>
        <FileOutput /> Extract the {noun} to a file…
      </button>
    );
  }
  const isMissing = !files.has(linkPath(link));
  // Inlining a file that cannot be read would drop the link and put nothing in its place.
  const canInline = slot === 'inputLink' ? hasContent : !isMissing;
  return (
    <div className="link-control">
      <button
        type="button"
        className="row"
        title={isMissing ? 'Supply the file' : 'Edit the file'}
        onClick={() => showLinkedFiles(link)}
      >
        <Link />
        <code className="ellipsis">{link}</code>
        {!canInline && (
          <span className="tag" data-severity="error">
            {isMissing ? 'missing' : 'not JSON'}
          </span>
        )}
      </button>
      <IconButton
        className="small"
        icon={Unlink}
        label={`Inline the ${noun}`}
        disabled={!canInline}
        onClick={() => dispatch(doc, inlineLink(node.key, slot))}
      />
    </div>
  );
}
