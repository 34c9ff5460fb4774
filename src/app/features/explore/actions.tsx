import { ArrowDownFromLine, ArrowUpFromLine, BookOpen, Database, Search } from 'lucide-react';
import type { Stream } from '@core/explore/stream';
import type { Action } from '../../workspace/actions/action';
import { showDialog } from '../../ui/dialogs';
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
  { id: 'read.find', label: 'Find a node', icon: Search, keys: ['Mod+F', '/'], run: showFind },
  {
    id: 'read.upstream',
    label: 'Highlight upstream',
    icon: ArrowUpFromLine,
    keys: ['U'],
    run: toggleStream('upstream'),
  },
  {
    id: 'read.downstream',
    label: 'Highlight downstream',
    icon: ArrowDownFromLine,
    keys: ['D'],
    run: toggleStream('downstream'),
  },
  { id: 'read.data', label: 'Data flow', icon: Database, keys: ['W'], run: toggle('showsData') },
  { id: 'read.legend', label: 'Legend', icon: BookOpen, run: toggle('showsLegend') },
];
