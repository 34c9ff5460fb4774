import { useState, type ReactElement } from 'react';
import { compare, type Comparison, type Version } from '@core/diff';
import { useDocument } from '../../workspace/hooks';
import { ChooseVersion } from './ChooseVersion';
import { ComparisonView } from './ComparisonView';
import './review.css';

/** It only reads: the document and its history are as they were when it closes. */
export function Review({ onClose }: { readonly onClose: () => void }): ReactElement {
  const doc = useDocument();
  const [comparison, setComparison] = useState<Comparison>();
  const [swaps, setSwaps] = useState(0);

  function compareWith(other: Version): void {
    const { fileName: label, reading } = doc.state();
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
