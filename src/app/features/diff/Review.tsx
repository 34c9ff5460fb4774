import type { ReactElement } from 'react';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { ChooseVersion } from './ChooseVersion';
import { ComparisonView } from './ComparisonView';
import { comparisonOf, sessionOf, showReview, useSession, type Sides } from './session';
import './review.css';

function Comparing({ sides }: { readonly sides: Sides }): ReactElement {
  const doc = useDocument();
  const comparison = useDocumentState(() => comparisonOf(doc, sides));
  return <ComparisonView key={sides.ownSide} comparison={comparison} sides={sides} />;
}

/** It is no dialog of `showDialog`, so that one can open above it. */
export function Review(): ReactElement | null {
  const [doc, { view, sides }] = [useDocument(), useSession()];
  if (view === 'closed') return null;
  if (view === 'comparing' && sides) return <Comparing sides={sides} />;
  return (
    <ChooseVersion
      last={sides}
      onChoose={(chosen) => showReview(doc, chosen)}
      onClose={() => sessionOf(doc).setState({ view: 'closed' })}
    />
  );
}
