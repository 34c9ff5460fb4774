import type { ReactElement } from 'react';
import type { Command } from '@core/commands/command';
import { renameNodeEverywhere, type InstructionChange } from '@core/commands/instructions';
import { renameNode } from '@core/commands/nodes';
import { counted } from '@core/text/wording';
import type { ElementKey } from '@core/topology/model';
import { dispatch } from '../store/dispatch';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { showDialog } from '../ui/dialogs';
import { LongList } from '../ui/LongList';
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

function ChangedLine({
  around,
  old,
  name,
}: Pick<InstructionChange, 'around'> & Pick<Rename, 'old' | 'name'>): ReactElement {
  return (
    <code>
      {around.map((text, index) => (
        <span key={index}>
          {index > 0 && (
            <>
              <del>{old}</del>
              <ins>{name}</ins>
            </>
          )}
          {shortened(text, index === 0, index === around.length - 1)}
        </span>
      ))}
    </code>
  );
}

export function showRenamePreview({ key, old, name, changes }: Rename): void {
  showDialog((close) => {
    const run = (command: Command) => (): void => {
      close();
      dispatch(command);
    };
    const footer = (
      <>
        <Button onClick={run(renameNode(key, name))}>Rename only the step</Button>
        <Button tone="primary" autoFocus onClick={run(renameNodeEverywhere(key, name))}>
          Rename and update
        </Button>
      </>
    );
    const description = `Instructions ask for tasks of this kind on ${counted(changes.length, 'line')}. Left as they are, they would make agents send tasks that Barnum refuses.`;
    return (
      <Dialog title={`Rename "${old}" to "${name}"`} description={description} footer={footer} onClose={close}>
        <LongList
          className="rename-preview"
          aria-label="Changes to instructions"
          tabIndex={0}
          items={changes}
          rowHeight={72}
        >
          {({ step, file, around }) => (
            <li>
              <div className="row">
                <strong className="ellipsis">{step}</strong>
                {file !== undefined && <span className="tag">{file}</span>}
              </div>
              <ChangedLine around={around} old={old} name={name} />
            </li>
          )}
        </LongList>
      </Dialog>
    );
  });
}
