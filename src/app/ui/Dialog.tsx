import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { useFocusReturn } from './use-focus-return';

interface DialogProps {
  readonly title: string;
  readonly description?: ReactNode;
  readonly size?: 'small' | 'wide' | 'large';
  /** It shows the part of the document that it changes, so undo and redo work in it. */
  readonly editsDocument?: boolean;
  readonly onClose: () => void;
  readonly footer?: ReactNode;
  readonly children?: ReactNode;
}

/** Escape first discards a field's pending text, or closes what Monaco has open. */
function keepOpenForField(event: KeyboardEvent): void {
  // The suggestions get their `visible` class only a moment after they are shown.
  const suggestions = '.suggest-widget[monaco-visible-content-widget]';
  const busy = `.dialog :is([data-pending]:focus, ${suggestions}, .find-widget.visible)`;
  if (document.querySelector(busy)) event.preventDefault();
}

/** Open for as long as it is mounted. The close button comes last, so the focus starts on the first control. */
export function Dialog({
  title,
  description,
  size = 'small',
  editsDocument,
  onClose,
  footer,
  children,
}: DialogProps): ReactElement {
  const returnFocus = useFocusReturn();
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="dialog-overlay" />
        <Radix.Content
          onCloseAutoFocus={returnFocus}
          onEscapeKeyDown={keepOpenForField}
          data-edits-document={editsDocument}
          className={`dialog nokey ${size}`}
          {...(!description && { 'aria-describedby': undefined })}
        >
          <div className="dialog-head">
            <Radix.Title>{title}</Radix.Title>
            {description && <Radix.Description>{description}</Radix.Description>}
          </div>
          {children && <div className="dialog-body">{children}</div>}
          {footer && <div className="dialog-foot">{footer}</div>}
          <Radix.Close className="icon-button dialog-close" aria-label="Close">
            <X />
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
