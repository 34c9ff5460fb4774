// The words that compiler 0.2.5 searches for at the start of a line, at any depth and as a prefix.
import type { Scope } from '../binding/sites';

/** In the root, the first hit for each of these is the section. */
export const SECTION_KEYWORDS =
  `meta roles orchestrator gates tools flow depth memory batch environments triggers settings
  mcp-servers metering context env providers schedule interfaces defaults schemas observability checkpoint artifacts
  extensions params`.split(/\s+/);

/** In an agent, the first hit for each of these is its block. */
export const AGENT_KEYWORDS =
  'outputs retry circuit-breaker scale hooks input-schema output-schema variants extensions'.split(' ');

/** Every hit with a name after it is declared. */
export const NODE_KEYWORDS = ['agent', 'action', 'human', 'group', 'skill'];

/** The list fields of a block, which the compiler searches for anywhere in its text. */
export const listKeysOf = ({ rows }: Scope): string[] =>
  rows.filter(({ type, newer, key }) => type === 'list' && !newer && key !== 'members').map(({ key }) => key);
