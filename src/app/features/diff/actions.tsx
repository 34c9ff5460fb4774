import { GitCompareArrows, Image, Inbox, MessageSquare, MessagesSquare } from 'lucide-react';
import { titleOf } from '@core/review/anchors';
import { showDialog } from '../../ui/dialogs';
import type { Action } from '../../workspace/actions/action';
import PictureDialog from '../pictures/PictureDialog';
import { showComments } from './comments/decoration';
import { ReceiveDialog } from './ReceiveDialog';
import { sessionOf } from './session';

export const REVIEW_ACTIONS: readonly Action[] = [
  {
    id: 'review.compare',
    label: 'Compare with…',
    otherWords: 'review changes diff git',
    icon: GitCompareArrows,
    run: (doc) => sessionOf(doc).setState({ view: 'choosing' }),
  },
  {
    id: 'review.comment',
    label: 'Comment for a review…',
    icon: MessageSquare,
    enabled: ({ selection, topology, isReadOnly }) =>
      !isReadOnly && selection.length === 1 && titleOf(topology, selection[0] ?? '') !== undefined,
    run: (doc) => showComments(doc.state().selection[0]),
  },
  {
    id: 'review.comments',
    label: 'All comments…',
    icon: MessagesSquare,
    enabled: ({ isReadOnly }) => !isReadOnly,
    run: () => showComments(),
  },
  {
    id: 'review.receive',
    label: 'Add comments from a link…',
    icon: Inbox,
    enabled: ({ isReadOnly }) => !isReadOnly,
    run: () => showDialog((close) => <ReceiveDialog onClose={close} />),
  },
  {
    id: 'file.picture',
    label: 'Export a picture…',
    otherWords: 'image svg png',
    icon: Image,
    enabled: ({ diagram }) => diagram.cards.length > 0,
    run: () => showDialog((close) => <PictureDialog onClose={close} />),
  },
];
