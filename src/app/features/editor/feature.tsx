import { WrapText } from 'lucide-react';
import { togglePreference } from '../../ui/preferences';
import type { Feature } from '../../workspace/feature';
import { createPendingTyping } from './pending-typing';

export const EDITOR: Feature = {
  actions: [{ id: 'view.wrap', label: 'Wrap long lines', icon: WrapText, run: () => togglePreference('wrapLines') }],
  // Made first, so that typing reaches the document before any other feature's draft is handed over.
  attach: (doc) => doc.part(createPendingTyping),
};
