import { GitCompareArrows, Image } from 'lucide-react';
import { showDialog } from '../../ui/dialogs';
import type { Action } from '../../workspace/actions/action';
import PictureDialog from '../pictures/PictureDialog';
import { Review } from './Review';

export const REVIEW_ACTIONS: readonly Action[] = [
  {
    id: 'review.compare',
    label: 'Compare with…',
    icon: GitCompareArrows,
    run: () => showDialog((close) => <Review onClose={close} />),
  },
  {
    id: 'file.picture',
    label: 'Export a picture…',
    icon: Image,
    enabled: ({ diagram }) => diagram.cards.length > 0,
    run: () => showDialog((close) => <PictureDialog onClose={close} />),
  },
];
