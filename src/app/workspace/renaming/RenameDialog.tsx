import { useState, type ReactElement } from 'react';
import { sequence, type Command } from '@core/model/command';
import { renameNodeEverywhere, type InstructionChange } from '@core/commands/instructions';
import { renameNode } from '@core/commands/nodes';
import { proseChanges, renameInProse } from '@core/commands/prose';
import { counted } from '@core/base/text/wording';
import type { ElementKey } from '@core/model/model';
import { dispatch } from '../dispatch';
import { useDocument } from '../hooks';
import type { OpenDocument } from '../open-document';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { showDialog } from '../../ui/dialogs';
import { LongList } from '../../ui/LongList';
import './rename.css';

interface Rename {
  readonly key: ElementKey;
  readonly old: string;
  readonly name: string;
  readonly changes: readonly InstructionChange[];
}

const CONTEXT = 60;

/** The text between the names, cut short where it is long. */
function shortened(text: string, isFirst: boolean, isLast: boolean): string {
  if (text.length <= (isFirst || isLast ? CONTEXT : 2 * CONTEXT)) return text;
  return `${isFirst ? '' : text.slice(0, CONTEXT)}…${isLast ? '' : text.slice(-CONTEXT)}`;
}

interface LinesProps {
  readonly label: string;
  readonly lines: readonly InstructionChange[];
  readonly old: string;
  /** Without it, the old name is shown as staying. */
  readonly name?: string;
}

function Lines({ label, lines, old, name }: LinesProps): ReactElement {
  const word =
    name === undefined ? (
      <mark>{old}</mark>
    ) : (
      <>
        <del>{old}</del>
        <ins>{name}</ins>
      </>
    );
  return (
    <LongList className="rename-preview" aria-label={label} tabIndex={0} items={lines} rowHeight={72}>
      {({ step, file, around }) => (
        <li>
          <div className="row">
            <strong className="ellipsis">{step}</strong>
            {file !== undefined && <span className="tag">{file}</span>}
          </div>
          <code>
            {around.map((text, index) => (
              <span key={index}>
                {index > 0 && word}
                {shortened(text, index === 0, index === around.length - 1)}
              </span>
            ))}
          </code>
        </li>
      )}
    </LongList>
  );
}

interface PreviewProps {
  readonly rename: Rename;
  readonly prose: readonly InstructionChange[];
  readonly onClose: () => void;
}

function RenamePreview({ rename: { key, old, name, changes }, prose, onClose }: PreviewProps): ReactElement {
  const doc = useDocument();
  // Off at first, since a step may be named with an ordinary word.
  const [withProse, setWithProse] = useState(false);
  const run = (command: Command) => (): void => {
    onClose();
    dispatch(doc, command);
  };
  const update = sequence(renameNodeEverywhere(key, name), ...(withProse ? [renameInProse(old, name)] : []));
  const footer = (
    <>
      <Button onClick={run(renameNode(key, name))}>Rename only the step</Button>
      <Button tone="primary" autoFocus onClick={run(update)}>
        Rename and update
      </Button>
    </>
  );
  const description = `Instructions ask for tasks of this kind on ${counted(changes.length, 'line')}. Left as they are, they would make agents send tasks that Barnum refuses.`;
  return (
    <Dialog title={`Rename "${old}" to "${name}"`} description={description} footer={footer} onClose={onClose}>
      <Lines label="Changes to instructions" lines={changes} old={old} name={name} />
      {prose.length > 0 && (
        <>
          <div className="rename-prose">
            <p>
              "{old}" also stands as a word on {counted(prose.length, 'line')}, outside a <code>"kind"</code>.{' '}
              {withProse ? '"Rename and update" changes these too.' : 'These mentions are left as they are.'}
            </p>
            <label className="row">
              <input type="checkbox" checked={withProse} onChange={({ target }) => setWithProse(target.checked)} />
              Change these mentions too
            </label>
          </div>
          <Lines label="Other mentions" lines={prose} old={old} name={withProse ? name : undefined} />
        </>
      )}
    </Dialog>
  );
}

export function showRenamePreview(doc: OpenDocument, rename: Rename): void {
  const prose = proseChanges(doc.state().reading.topology, rename.old);
  showDialog((close) => <RenamePreview rename={rename} prose={prose} onClose={close} />);
}
