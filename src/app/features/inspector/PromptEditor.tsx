import { Maximize2 } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button, IconButton } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Field } from '../../ui/Field';
import { TextInput } from '../../ui/TextInput';
import { useFieldText, type CommitText } from '../../ui/use-field-text';
import { useDocument } from '../../workspace/hooks';
import { CodeEditor } from '../editor/CodeEditor';

interface PromptEditorProps {
  readonly label: string;
  readonly help: string;
  readonly value: string;
  readonly isScript: boolean;
  readonly tools?: ReactNode;
  readonly onCommit: CommitText;
}

/** The browser lays out the whole of a text box, at each key too. Monaco lays out only the lines in view. */
const IN_A_BOX_AT_MOST = 100_000;
const PREVIEWED = 300;

function VeryLongText({
  label,
  value,
  onCommit,
}: Pick<PromptEditorProps, 'label' | 'value' | 'onCommit'>): ReactElement {
  const field = useFieldText(value, onCommit, true);
  /** Refused text stays in the editor, with its reason under it. */
  function type(text: string): undefined {
    field.type(text);
  }
  return (
    <>
      <CodeEditor
        path="very-long-text"
        language="plaintext"
        label={`${label} text`}
        text={field.text}
        onChange={type}
        onReady={(instance) => instance.focus()}
      />
      {field.error && (
        <p className="field-error" role="alert">
          {field.error}
        </p>
      )}
    </>
  );
}

/** Long text: a box that grows in the inspector, and a whole window on request. */
export function PromptEditor({ label, help, value, isScript, tools, onCommit }: PromptEditorProps): ReactElement {
  const doc = useDocument();
  const isVeryLong = value.length > IN_A_BOX_AT_MOST;
  // The window keeps the control that it was opened with, so that typing never loses its place.
  const [expandedIn, setExpandedIn] = useState<'box' | 'editor'>();
  const expand = (): void => setExpandedIn(isVeryLong ? 'editor' : 'box');
  function close(): void {
    doc.events.flushTyping.emit();
    setExpandedIn(undefined);
  }
  const input = { value, onCommit, placeholder: help, live: true, shape: 'lines' } as const;
  const allTools = (
    <>
      {tools}
      <IconButton className="small" icon={Maximize2} label="Open in a larger editor" onClick={expand} />
    </>
  );
  return (
    <>
      <Field label={label} help={help} tools={allTools}>
        {(id) =>
          isVeryLong ? (
            <button id={id} type="button" className="input prompt-preview" onClick={expand}>
              <span>{value.slice(0, PREVIEWED)}</span>
              <span className="hint">{value.length.toLocaleString('en')} characters. Open in a larger editor…</span>
            </button>
          ) : (
            <TextInput id={id} className={isScript ? 'script code' : 'prompt'} {...input} />
          )
        }
      </Field>
      {expandedIn && (
        <Dialog
          title={label}
          size="large"
          editsDocument
          onClose={close}
          footer={
            <Button tone="primary" onClick={close}>
              Done
            </Button>
          }
        >
          {expandedIn === 'editor' ? (
            <VeryLongText label={label} value={value} onCommit={onCommit} />
          ) : (
            <TextInput aria-label={`${label} text`} className={`prompt-window ${isScript ? 'code' : ''}`} {...input} />
          )}
        </Dialog>
      )}
    </>
  );
}
