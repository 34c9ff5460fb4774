import { hoverIn, type Hover } from '../assist/hover';
import { AT_CURSOR_HELP } from '../languages/at/assist/cursor';
import { BARNUM_CURSOR_HELP } from '../languages/barnum/assist/cursor';
import type { Completion, CursorHelp } from '../model/editor-help';
import type { FormatId } from '../model/model';
import { isPastLimit, type Reading } from '../model/reading';

const HELP: Readonly<Record<FormatId, CursorHelp>> = { at: AT_CURSOR_HELP, barnum: BARNUM_CURSOR_HELP };

const helpFor = ({ topology }: Reading): CursorHelp => HELP[topology.language.id];

export const complete = (reading: Reading, offset: number): Completion | undefined =>
  isPastLimit(reading) ? undefined : helpFor(reading).complete(reading, offset);

export const hoverAt = (reading: Reading, offset: number): Hover | undefined =>
  hoverIn(reading, offset, helpFor(reading));
