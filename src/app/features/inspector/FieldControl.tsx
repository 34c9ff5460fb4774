import type { ReactElement, ReactNode } from 'react';
import { addEntry, removeEntry, setField } from '@core/commands/entries';
import type { EntryPath } from '@core/model/entries';
import { nodeAt } from '@core/model/lookup';
import type { ElementKey, Entry, EntryValue } from '@core/model/model';
import type { FieldRow } from '@core/model/rows';
import { LinkControl } from '../links/LinkControl';
import { dispatch } from '../../workspace/dispatch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Field } from '../../ui/Field';
import { choicesFor } from './choices';
import { PromptEditor } from './PromptEditor';
import { ValueControl } from './ValueControl';

interface FieldControlProps {
  readonly owner: ElementKey;
  readonly path: EntryPath;
  readonly row: FieldRow;
  readonly label: string;
  readonly entry: Entry | undefined;
  readonly tools?: ReactNode;
}

/** The control that a row of the vocabulary calls for. Emptying it removes the field. */
export function FieldControl({ owner, path, row, label, entry, tools }: FieldControlProps): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const text = typeof entry?.value === 'string' ? entry.value : '';
  const set = (value: EntryValue | undefined, gesture?: string): string | undefined =>
    dispatch(doc, setField(owner, path, value), { gesture, quiet: gesture !== undefined });

  // A skill's `prompt: "file.md"` is a path and no block.
  if (row.type === 'script' || (row.type === 'prompt' && !entry?.quoted)) {
    const tidy = (typed: string): string => (row.type === 'prompt' ? topology.language.tidyPrompt(typed) : typed);
    const step = row.type === 'prompt' && path.length === 1 ? nodeAt(topology, owner) : undefined;
    return (
      <>
        <PromptEditor
          label={label}
          help={row.help}
          value={text}
          isScript={row.type === 'script'}
          tools={tools}
          onCommit={(typed, gesture) => set(tidy(typed) || undefined, gesture)}
        />
        {step && <LinkControl node={step} slot="promptLink" />}
      </>
    );
  }

  const keepsEmpty = row.requiredCode !== undefined || entry?.entries !== undefined;
  return (
    <Field label={label} help={row.help} tools={tools}>
      {(id) => (
        <ValueControl
          id={id}
          row={row}
          choices={choicesFor(topology, row, owner)}
          value={entry?.value}
          isSet={entry !== undefined}
          onText={set}
          onItems={(items) =>
            dispatch(doc, setField(owner, path, items.length > 0 || keepsEmpty ? items : undefined), { quiet: true })
          }
          onFlag={(isOn) => dispatch(doc, isOn ? addEntry(owner, path, {}) : removeEntry(owner, path))}
        />
      )}
    </Field>
  );
}
