import { Download } from 'lucide-react';
import type { Feature } from '../../workspace/feature';
import { showExport } from './ExportDialog';

export const CONVERT: Feature = {
  actions: [
    { id: 'file.export', label: 'Export', icon: Download, keys: ['Mod+E'], whileTyping: true, run: () => showExport() },
  ],
};
