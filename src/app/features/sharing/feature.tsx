import { Link2 } from 'lucide-react';
import { showDialog } from '../../ui/dialogs';
import type { Feature } from '../../workspace/feature';
import { ShareDialog } from './ShareDialog';

export const SHARING: Feature = {
  actions: [
    {
      id: 'file.share',
      label: 'Share',
      icon: Link2,
      run: () => showDialog((close) => <ShareDialog onClose={close} />),
    },
  ],
};
