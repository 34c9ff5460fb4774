import { AGENT_FILES } from './agent-files';
import { MERMAID_FLOWCHART } from './mermaid';
import type { ImportSource } from './source';

/** Every format that can be imported. Each has a folder beside this file; the first to recognise a file reads it. */
export const IMPORT_SOURCES: readonly ImportSource[] = [AGENT_FILES, MERMAID_FLOWCHART];
