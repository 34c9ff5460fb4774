import { useEffect, useRef, type ReactElement } from 'react';
import { editBetween } from '@core/text/edit';
import { lineEnd, lineStart } from '@core/text/lines';
import './files.css';

interface MarkedTextProps {
  readonly label: string;
  readonly text: string;
  readonly other: string;
}

/** A text with the lines marked from its first to its last difference from another, and scrolled to there. */
export function MarkedText({ label, text, other }: MarkedTextProps): ReactElement {
  const mark = useRef<HTMLElement>(null);
  useEffect(() => {
    const pre = mark.current?.parentElement;
    if (pre && mark.current) pre.scrollTop = mark.current.offsetTop - pre.clientHeight / 4;
  }, [text]);
  const edit = editBetween(text, other);
  const [from, to] = text === other ? [0, 0] : [lineStart(text, edit.from), lineEnd(text, edit.to)];
  return (
    <pre className="marked-text" tabIndex={0} role="group" aria-label={label}>
      {text.slice(0, from)}
      <mark ref={mark}>{text.slice(from, to)}</mark>
      {text.slice(to)}
    </pre>
  );
}

export function TextPair({ label, theirs, mine }: Record<'label' | 'theirs' | 'mine', string>): ReactElement {
  return (
    <div className="conflict">
      <h3>{label}</h3>
      <h3>Here</h3>
      <MarkedText label={label} text={theirs} other={mine} />
      <MarkedText label="Here" text={mine} other={theirs} />
    </div>
  );
}
