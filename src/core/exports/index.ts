import { DOT } from './dot';
import { MERMAID } from './mermaid';

/** Every export-only text format, each from a folder beside this file. The command and the page offer them all. */
export const EXPORT_TARGETS = [MERMAID, DOT] as const;
