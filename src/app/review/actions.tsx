import { GitCompareArrows, Image } from 'lucide-react';
import { lazy, Suspense, type ComponentType } from 'react';
import type { Action } from '../actions/action';
import { showDialog } from '../ui/dialogs';

const Review = lazy(() => import('./Review'));
const PictureDialog = lazy(() => import('../pictures/PictureDialog'));

const showing = (Content: ComponentType<{ onClose: () => void }>) => (): void =>
  showDialog((close) => (
    <Suspense>
      <Content onClose={close} />
    </Suspense>
  ));

export const REVIEW_ACTIONS: readonly Action[] = [
  { id: 'review.compare', label: 'Compare with…', icon: GitCompareArrows, run: showing(Review) },
  {
    id: 'file.picture',
    label: 'Export a picture…',
    icon: Image,
    enabled: ({ diagram }) => diagram.cards.length > 0,
    run: showing(PictureDialog),
  },
];
