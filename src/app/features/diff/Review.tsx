import { useState, type ReactElement } from 'react';
import { compare, type Comparison, type Version } from '@core/diff';
import { designer } from '../../workspace/legacy';
import { ChooseVersion } from './ChooseVersion';
import { ComparisonView } from './ComparisonView';
import './review.css';

/** It only reads: the document and its history are as they were when it closes. */
export default function Review({ onClose }: { readonly onClose: () => void }): ReactElement {
  const [comparison, setComparison] = useState<Comparison>();
  const [swaps, setSwaps] = useState(0);

  function compareWith(other: Version): void {
    const { document, reading } = designer();
    const label = document?.fileName ?? '';
    setComparison(compare(other, { label: label === other.label ? `${label} (open)` : label, reading }));
  }

  if (!comparison) return <ChooseVersion onChoose={compareWith} onClose={onClose} />;
  return (
    <ComparisonView
      key={swaps}
      comparison={comparison}
      onSwap={() => {
        setComparison(compare(comparison.now, comparison.old));
        setSwaps(swaps + 1);
      }}
      onChooseAnother={() => setComparison(undefined)}
      onClose={onClose}
    />
  );
}
