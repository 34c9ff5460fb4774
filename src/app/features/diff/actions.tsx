import { GitCompareArrows, Image } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Action } from '../../workspace/actions/action';
import { showDialogFrom } from '../../ui/dialogs';

const showing = (load: () => Promise<{ default: ComponentType<{ onClose: () => void }> }>) => (): void =>
  showDialogFrom(load(), ({ default: Content }, close) => <Content onClose={close} />);

export const REVIEW_ACTIONS: readonly Action[] = [
  { id: 'review.compare', label: 'Compare with…', icon: GitCompareArrows, run: showing(() => import('./Review')) },
  {
    id: 'file.picture',
    label: 'Export a picture…',
    icon: Image,
    enabled: ({ diagram }) => diagram.cards.length > 0,
    run: showing(() => import('../pictures/PictureDialog')),
  },
];
