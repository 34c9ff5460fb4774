import { Link } from 'lucide-react';
import type { Feature } from '../../workspace/feature';
import { showLinkedFiles } from './LinkedFilesDialog';

export const LINKS: Feature = {
  actions: [
    {
      id: 'file.links',
      label: 'Linked files…',
      icon: Link,
      enabled: ({ reading }) => reading.links.length > 0,
      run: () => showLinkedFiles(),
    },
  ],
};
