import { Table2 } from 'lucide-react';
import { showDialog } from '../../ui/dialogs';
import type { Feature } from '../../workspace/feature';
import { AgentTable } from './AgentTable';

export const INSPECTOR: Feature = {
  actions: [
    {
      id: 'edit.agentTable',
      label: 'Table of agents',
      icon: Table2,
      keys: ['Shift+T'],
      outsideCanvas: true,
      enabled: ({ topology }) => topology.nodes.some(({ kind }) => kind === 'agent'),
      run: () => showDialog((close) => <AgentTable onClose={close} />),
    },
  ],
};
