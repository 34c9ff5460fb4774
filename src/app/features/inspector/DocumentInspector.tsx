import type { ReactElement } from 'react';
import { setHeader } from '@core/commands/entries';
import { DOCUMENT } from '@core/model/model';
import { rowsFor } from '@core/model/vocabulary';
import { PATTERNS } from '@core/languages/at/vocabulary/structure';
import { NamedSchemas } from '../schemas/NamedSchemas';
import { ActionIcon } from '../../workspace/actions/ActionControls';
import { dispatch } from '../../workspace/dispatch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { ChipsInput } from '../../ui/ChipsInput';
import { Field, Section } from '../../ui/Field';
import { TextInput } from '../../ui/TextInput';
import { EntriesForm } from './EntriesForm';
import { SystemSummary } from './SystemSummary';

export function DocumentInspector(): ReactElement {
  const doc = useDocument();
  const { language, name, patterns, sections } = useDocumentState((state) => state.topology);
  return (
    <>
      <SystemSummary memberTools={<ActionIcon id="edit.agentTable" />} />
      {language.can.nameDocument && (
        <div className="section">
          <Field label="Name">
            {(id) => (
              <TextInput
                id={id}
                value={name ?? ''}
                onCommit={(typed) => dispatch(doc, setHeader({ name: typed.trim() }), { quiet: true })}
              />
            )}
          </Field>
          <Field label="Patterns">
            {(id) => (
              <ChipsInput
                id={id}
                items={patterns}
                suggestions={PATTERNS}
                onChange={(items) => dispatch(doc, setHeader({ patterns: items }), { quiet: true })}
              />
            )}
          </Field>
        </div>
      )}
      <NamedSchemas />
      <Section title={language.labels.sections}>
        <EntriesForm
          owner={DOCUMENT}
          rows={rowsFor(language, 'document')}
          entries={sections}
          noun={language.labels.section}
        />
      </Section>
    </>
  );
}
