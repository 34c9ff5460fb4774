import { Maximize2 } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button, IconButton } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Field } from '../../ui/Field';
import { TextInput } from '../../ui/TextInput';
import type { CommitText } from '../../ui/use-field-text';

interface PromptEditorProps {
  readonly label: string;
  readonly help: string;
  readonly value: string;
  readonly isScript: boolean;
  readonly tools?: ReactNode;
  readonly onCommit: CommitText;
}

/** Long text: a box that grows in the inspector, and a whole window on request. */
export function PromptEditor({ label, help, value, isScript, tools, onCommit }: PromptEditorProps): ReactElement {
  const [isExpanded, setIsExpanded] = useState(false);
  const close = (): void => setIsExpanded(false);
  const input = { value, onCommit, placeholder: help, live: true, shape: 'lines' } as const;
  const allTools = (
    <>
      {tools}
      <IconButton
        className="small"
        icon={Maximize2}
        label="Open in a larger editor"
        onClick={() => setIsExpanded(true)}
      />
    </>
  );
  return (
    <>
      <Field label={label} help={help} tools={allTools}>
        {(id) => <TextInput id={id} className={isScript ? 'script code' : 'prompt'} {...input} />}
      </Field>
      {isExpanded && (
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
          <TextInput aria-label={`${label} text`} className={`prompt-window ${isScript ? 'code' : ''}`} {...input} />
        </Dialog>
      )}
    </>
  );
}
