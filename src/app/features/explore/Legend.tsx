import type { ReactElement } from 'react';
import { kindLabel } from '@core/diagram/card-summary';
import { nodeKindsOf } from '@core/model/vocabulary';
import { useDocumentState } from '../../workspace/hooks';
import { KIND_ICONS } from '../../ui/icons';

/** They have the classes of real lines, so they cannot come to look different. */
const LINES = [
  { text: 'Hands over', look: { 'data-line': 'flow' } },
  { text: 'Loops back', look: { 'data-line': 'flow', 'data-back': true } },
  { text: 'On an error', look: { 'data-line': 'error' } },
  { text: 'Ties a gate', look: { 'data-line': 'anchor' } },
];

const LABELS = { 'ok == yes': 'Taken only then', 'max 3': 'At most 3 times' };

export function Legend(): ReactElement {
  const format = useDocumentState((state) => state.topology.format);
  const kinds = nodeKindsOf(format);
  return (
    <section className="legend" aria-label="Legend">
      <ul>
        {[...kinds, 'missing' as const].map((kind) => {
          const Icon = KIND_ICONS[kind];
          return (
            <li key={kind} data-kind={kind}>
              <Icon /> {kindLabel(format, kind)}
            </li>
          );
        })}
      </ul>
      <ul>
        {LINES.slice(0, kinds.includes('gate') ? undefined : 2).map(({ text, look }) => (
          <li key={text}>
            <svg className="line" width={62} height={12} aria-hidden {...look}>
              <path className="react-flow__edge-path" d="M2,6H54" />
              <path className="line-arrow" d="M61,6L53,2V10Z" />
            </svg>
            {text}
          </li>
        ))}
        {Object.entries(LABELS).map(([label, text]) => (
          <li key={label}>
            <code>{label}</code> {text}
          </li>
        ))}
      </ul>
    </section>
  );
}
