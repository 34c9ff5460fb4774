import { BookOpen, Braces, Search } from 'lucide-react';
import type { Stream } from '@core/explore/stream';
import type { Action } from '../../workspace/actions/action';
import { showDialog } from '../../ui/dialogs';
import { Downstream, Upstream } from '../../ui/diagram-icons';
import type { OpenDocument } from '../../workspace/open-document';
import { FindDialog } from './FindDialog';
import { createLens } from './lens';

const toggleStream =
  (wanted: Stream) =>
  (doc: OpenDocument): void =>
    doc.part(createLens).setState(({ stream }) => ({ stream: stream === wanted ? undefined : wanted }));

const toggle =
  (name: 'showsData' | 'showsLegend') =>
  (doc: OpenDocument): void =>
    doc.part(createLens).setState((lens) => ({ [name]: !lens[name] }));

const showFind = (): void => showDialog((close) => <FindDialog onClose={close} />);

export const READING_ACTIONS: readonly Action[] = [
  { id: 'read.find', label: 'Find a node', icon: Search, keys: ['Mod+F', '/'], outsideCanvas: true, run: showFind },
  {
    id: 'read.upstream',
    label: 'Highlight upstream',
    icon: Upstream,
    keys: ['U'],
    run: toggleStream('upstream'),
  },
  {
    id: 'read.downstream',
    label: 'Highlight downstream',
    icon: Downstream,
    keys: ['D'],
    run: toggleStream('downstream'),
  },
  { id: 'read.data', label: 'Data flow', icon: Braces, keys: ['W'], run: toggle('showsData') },
  { id: 'read.legend', label: 'Legend', icon: BookOpen, run: toggle('showsLegend') },
];
