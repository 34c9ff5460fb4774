import type { Feature } from '../../workspace/feature';
import { flushTyping } from './pending-typing';

export const EDITOR: Feature = { attach: (doc) => doc.events.flushTyping.listen(flushTyping) };
