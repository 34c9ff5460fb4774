import { FilePlus, FolderOpen, House, Save } from 'lucide-react';
import type { Feature } from '../../workspace/feature';
import { closeDocument } from '../../workspace/workspace';
import { FILE_ACTIONS } from './actions';
import { openBlank, pickFiles } from './open';
import { save } from './save';

export const FILES: Feature = {
  actions: [
    { id: 'file.newAt', label: 'New topology', icon: FilePlus, withoutDocument: true, run: () => openBlank('at') },
    {
      id: 'file.newBarnum',
      label: 'New Barnum config',
      icon: FilePlus,
      withoutDocument: true,
      run: () => openBlank('barnum'),
    },
    {
      id: 'file.open',
      label: 'Open file…',
      icon: FolderOpen,
      keys: ['Mod+O'],
      whileTyping: true,
      withoutDocument: true,
      run: () => pickFiles(),
    },
    { id: 'file.save', label: 'Save', icon: Save, keys: ['Mod+S'], whileTyping: true, run: () => save() },
    { id: 'file.close', label: 'Examples and recent documents', icon: House, run: closeDocument },
    ...FILE_ACTIONS,
  ],
};
