import { diffLines } from 'diff';
import { useEffect, useMemo, useRef, type ReactElement } from 'react';
import './files.css';

/** Texts that differ in more lines are shown without marks, since the work grows with the square of this. */
const MOST_CHANGED_LINES = 1000;

interface MarkedTextProps {
  readonly label: string;
  readonly text: string;
  readonly other: string;
}

/** A text with the lines marked in which it differs from another, and scrolled to the first of them. */
export function MarkedText({ label, text, other }: MarkedTextProps): ReactElement {
  const element = useRef<HTMLPreElement>(null);
  const parts = useMemo(() => diffLines(other, text, { maxEditLength: MOST_CHANGED_LINES }), [text, other]);
  useEffect(() => {
    const pre = element.current;
    if (pre) pre.scrollTop = (pre.querySelector('mark')?.offsetTop ?? 0) - pre.clientHeight / 4;
  }, [parts]);
  return (
    <pre ref={element} className="marked-text" tabIndex={0} role="group" aria-label={label}>
      {parts?.map(({ value, added, removed }, index) =>
        added || removed ? <mark key={index}>{added && value}</mark> : value,
      ) ?? text}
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
