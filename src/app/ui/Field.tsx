import { useId, type ReactElement, type ReactNode } from 'react';

interface FieldProps {
  readonly label: ReactNode;
  readonly help?: string;
  /** Small buttons at the end of the label's line. */
  readonly tools?: ReactNode;
  /** Gets the id that the control must have. */
  readonly children: (id: string) => ReactNode;
}

export function Field({ label, help, tools, children }: FieldProps): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <div className="field-head">
        <label htmlFor={id} title={help}>
          {label}
        </label>
        {tools}
      </div>
      {children(id)}
    </div>
  );
}

interface SectionProps {
  readonly title: string;
  readonly tools?: ReactNode;
  readonly children: ReactNode;
}

export function Section({ title, tools, children }: SectionProps): ReactElement {
  return (
    <section className="section">
      <div className="section-head">
        <h3>{title}</h3>
        {tools}
      </div>
      {children}
    </section>
  );
}
