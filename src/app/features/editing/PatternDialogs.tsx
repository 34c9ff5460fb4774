import { useId, useState, type ReactElement } from 'react';
import { listed } from '@core/base/text/wording';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { messageOf, notify } from '../../ui/notices';
import { keepPattern, ownPatterns, removePattern, type OwnPattern } from '../canvas/own-patterns';
import './patterns.css';

/** Tells whether it was kept, and tells the user if not. */
function tryToKeep(pattern: OwnPattern): boolean {
  try {
    keepPattern(pattern);
    return true;
  } catch (error) {
    notify(`The pattern was not kept, since this browser did not store it. ${messageOf(error)}`, 'error');
    return false;
  }
}

interface KeepProps {
  readonly pattern: Omit<OwnPattern, 'title'>;
  readonly onClose: () => void;
}

export function KeepPatternDialog({ pattern, onClose }: KeepProps): ReactElement {
  const [typed, setTyped] = useState('');
  const [form, title] = [useId(), typed.trim()];
  const isTaken = ownPatterns().some((other) => other.title === title);

  function submit(): void {
    if (!tryToKeep({ ...pattern, title })) return;
    onClose();
    notify(`"${title}" is kept. Double-click the canvas to add it.`);
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button tone="primary" type="submit" form={form} disabled={title === ''}>
        {isTaken ? 'Replace' : 'Keep'}
      </Button>
    </>
  );
  return (
    <Dialog
      title="Keep as a pattern"
      description={`This browser keeps ${listed(pattern.places.map(({ name }) => name))} for any document, with the edges among them and their schemas.`}
      onClose={onClose}
      footer={footer}
    >
      <form id={form} className="field" action={submit}>
        <input
          className="input"
          aria-label="Pattern name"
          placeholder="A name to find it by"
          maxLength={80}
          data-own-undo
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        {isTaken && <p className="field-error">You have a pattern of that name, which this would replace.</p>}
      </form>
    </Dialog>
  );
}

/** A removed pattern keeps its row until the dialog closes, so that it can be put back. */
export function OwnPatternsDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const [patterns] = useState(ownPatterns);
  const [removed, setRemoved] = useState<readonly OwnPattern[]>([]);

  function toggle(pattern: OwnPattern): void {
    if (!removed.includes(pattern)) {
      removePattern(pattern);
      setRemoved([...removed, pattern]);
    } else if (tryToKeep(pattern)) setRemoved(removed.filter((other) => other !== pattern));
  }
  const description =
    patterns.length > 0
      ? 'They are kept in this browser. Double-click the canvas to add one.'
      : 'There are none yet. Select some nodes, and choose "Keep as a pattern" from their menu.';
  return (
    <Dialog title="My patterns" description={description} onClose={onClose}>
      <ul className="own-patterns">
        {patterns.map((pattern) => {
          const verb = removed.includes(pattern) ? 'Put back' : 'Remove';
          return (
            <li key={pattern.title} data-removed={removed.includes(pattern) || undefined}>
              <span>
                {pattern.title}
                <small>{listed(pattern.places.map(({ name }) => name))}</small>
              </span>
              <Button aria-label={`${verb} ${pattern.title}`} onClick={() => toggle(pattern)}>
                {verb}
              </Button>
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}
