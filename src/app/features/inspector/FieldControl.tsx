import type { ReactElement, ReactNode } from 'react';
import { addEntry, removeEntry, setField } from '@core/commands/entries';
import { asList, type EntryPath } from '@core/model/entries';
import { nodeAt } from '@core/model/lookup';
import type { ElementKey, Entry, EntryValue } from '@core/model/model';
import type { FieldRow } from '@core/model/rows';
import { LinkControl } from '../links/LinkControl';
import { dispatch } from '../../workspace/dispatch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { ChipsInput } from '../../ui/ChipsInput';
import { Field } from '../../ui/Field';
import { LONGEST_MENU } from '../../ui/NameSelect';
import { TextInput } from '../../ui/TextInput';
import { choicesFor, isClosedChoice } from './choices';
import { PromptEditor } from './PromptEditor';

interface FieldControlProps {
  readonly owner: ElementKey;
  readonly path: EntryPath;
  readonly row: FieldRow;
  readonly label: string;
  readonly entry: Entry | undefined;
  readonly tools?: ReactNode;
}

const NUMBER_FORMS: Partial<Record<FieldRow['type'], [RegExp, string]>> = {
  integer: [/^-?\d*$/, 'Enter a whole number.'],
  number: [/^(?:-?\d+(?:\.\d+)?)?$/, 'Enter a number, such as 0.5.'],
};

/** The control that a row of the vocabulary calls for. Emptying it removes the field. */
export function FieldControl({ owner, path, row, label, entry, tools }: FieldControlProps): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const choices = choicesFor(topology, row, owner);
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

  function typeText(typed: string, gesture: string): string | undefined {
    const [form, complaint] = NUMBER_FORMS[row.type] ?? [];
    return form?.test(typed.trim()) === false ? complaint : set(typed.trim() || undefined, gesture);
  }

  function control(id: string): ReactElement {
    if (row.type === 'flag') {
      return (
        <input
          id={id}
          type="checkbox"
          checked={entry !== undefined}
          onChange={() => dispatch(doc, entry ? removeEntry(owner, path) : addEntry(owner, path, {}))}
        />
      );
    }
    if (row.type === 'list' || typeof entry?.value === 'object') {
      const keepsEmpty = row.requiredCode !== undefined || entry?.entries !== undefined;
      const change = (items: readonly string[]): string | undefined =>
        dispatch(doc, setField(owner, path, items.length > 0 || keepsEmpty ? items : undefined), { quiet: true });
      return <ChipsInput id={id} items={asList(entry?.value)} suggestions={choices} onChange={change} />;
    }
    if (isClosedChoice(row) && choices.length <= LONGEST_MENU) {
      return (
        <select
          id={id}
          className={`input ${text ? '' : 'unset'}`}
          value={text}
          onChange={({ target }) => set(target.value || undefined)}
        >
          <option value="">{row.default ? `Default (${row.default})` : 'Not set'}</option>
          {[...new Set([...choices, text])].filter(Boolean).map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      );
    }
    const isProse = row.type === 'string' && choices.length === 0;
    const placeholder = row.default ?? (row.type === 'duration' ? '30s, 5m, 2h' : undefined);
    return (
      <TextInput
        id={id}
        live
        value={text}
        shape={isProse ? 'wrap' : undefined}
        placeholder={placeholder}
        suggestions={choices.length > 0 ? choices : undefined}
        onCommit={typeText}
      />
    );
  }

  return (
    <Field label={label} help={row.help} tools={tools}>
      {control}
    </Field>
  );
}
