import { Link2 } from 'lucide-react';
import { showDialog } from '../../ui/dialogs';
import type { Feature } from '../../workspace/feature';
import { sessionOf } from '../diff/session';
import { ShareDialog } from './ShareDialog';

export const SHARING: Feature = {
  actions: [
    {
      id: 'file.share',
      label: 'Share',
      icon: Link2,
      run: () => showDialog((close) => <ShareDialog onClose={close} />),
    },
    {
      id: 'review.share',
      label: 'Share the review…',
      icon: Link2,
      enabled: (_, doc) => sessionOf(doc).getState().sides !== undefined,
      run: (doc) => showDialog((close) => <ShareDialog sides={sessionOf(doc).getState().sides} onClose={close} />),
    },
  ],
};
