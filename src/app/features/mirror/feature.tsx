import { ArrowLeftRight } from 'lucide-react';
import { hasSyntaxError } from '@core/model/reading';
import type { Feature } from '../../workspace/feature';
import { showSwitchSource } from './SwitchDialog';

export const MIRROR: Feature = {
  actions: [
    {
      id: 'file.switchSource',
      label: 'Make the other format the source…',
      icon: ArrowLeftRight,
      enabled: ({ reading }) => !reading.unreadable && !hasSyntaxError(reading),
      run: () => showSwitchSource(),
    },
  ],
};
