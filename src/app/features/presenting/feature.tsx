import { Presentation as PresentIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { createStore, useStore, type StoreApi } from 'zustand';
import type { Feature } from '../../workspace/feature';
import { useDocument } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { Presentation } from './Presentation';

const createIsPresenting = (): StoreApi<boolean> => createStore(() => false);

function Overlay(): ReactNode {
  const store = useDocument().part(createIsPresenting);
  return useStore(store) && <Presentation onClose={() => store.setState(false)} />;
}

export const PRESENTING: Feature = {
  Overlay,
  actions: [
    {
      id: 'view.present',
      label: 'Present',
      icon: PresentIcon,
      keys: ['P'],
      outsideCanvas: true,
      enabled: ({ topology }) => topology.nodes.length > 0,
      run: (doc: OpenDocument) => doc.part(createIsPresenting).setState(true),
    },
  ],
};
