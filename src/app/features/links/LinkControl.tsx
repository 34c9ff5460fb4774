import { FileOutput, Link, Unlink } from 'lucide-react';
import { useState, type FormEvent, type ReactElement } from 'react';
import { extractToFile, inlineLink, type LinkSlot } from '@core/commands/links';
import { legalName } from '@core/languages/at/carried/names';
import { isOwnFile } from '@core/document/texts';
import { linkPath } from '@core/model/reading';
import { textAt } from '@core/model/entries';
import type { TopologyNode } from '@core/model/model';
import { dispatch } from '../../workspace/dispatch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button, IconButton } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { showDialog } from '../../ui/dialogs';
import { Field } from '../../ui/Field';
import { showLinkedFiles } from './LinkedFilesDialog';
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
  const [path, setPath] = useState(`${folder}/${legalName(node.name).toLowerCase()}.${ending}`);
  const [error, setError] = useState<string>();
  function extract(event: FormEvent): void {
    event.preventDefault();
    const refusal = isOwnFile(linkPath(path.trim()), doc.state().fileName)
      ? 'That is the name of the config itself, or of a side file of it. Choose another.'
      : dispatch(doc, extractToFile(node.key, slot, path.trim()), { quiet: true });
    if (refusal === undefined) onClose();
    setError(refusal);
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button tone="primary" onClick={extract}>
        Extract
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Extract the ${noun} to a file`}
      description={`"${node.name}" will link to the file instead.`}
      onClose={onClose}
      footer={footer}
    >
      <form className="stack" onSubmit={extract}>
        <Field label="Path, from the folder of the config">
          {(id) => (
            <input
              id={id}
              className="input code"
              value={path}
              spellCheck={false}
              aria-invalid={error !== undefined}
              onChange={({ target }) => setPath(target.value)}
            />
          )}
        </Field>
        {error && (
          <p className="field-error" role="alert">
            {error}
          </p>
        )}
      </form>
    </Dialog>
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
