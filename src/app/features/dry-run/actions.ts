import { FlaskConical, History, Navigation } from 'lucide-react';
import { nodeAt } from '@core/model/lookup';
import type { Action } from '../../workspace/actions/action';
import { panesOf } from '../../workspace/panes';
import type { DocumentState } from '../../workspace/state';
import { pickLog } from './real-run/sources';
import { sessionOf } from './session';

export const selectedName = ({ topology, selection }: DocumentState): string | undefined =>
  selection.length === 1 ? nodeAt(topology, selection[0] ?? '')?.name : undefined;

export const DRY_RUN_ACTIONS: readonly Action[] = [
  {
    id: 'run.toggle',
    label: 'Dry run',
    icon: FlaskConical,
    keys: ['R'],
    run: (doc) => sessionOf(doc).setOpen(!sessionOf(doc).state.isOpen || !panesOf(doc).getState().isSideOpen),
  },
  {
    id: 'run.takeMeHere',
    label: 'Take me here',
    icon: Navigation,
    keys: ['T'],
    enabled: (state) => selectedName(state) !== undefined,
    run: (doc) => sessionOf(doc).takeMeTo(selectedName(doc.state()) ?? ''),
  },
  { id: 'run.replay', label: 'Replay a real run…', icon: History, withoutDocument: true, run: pickLog },
];
