import { patternFaultIn, type PatternFault } from './rust-pattern';

/** How a pattern, which Barnum gives to Rust's `fancy-regex`, can be treated here. */
export type Pattern =
  | { readonly kind: 'shared' | 'translated'; readonly regExp: RegExp }
  | { readonly kind: 'unchecked' }
  | ({ readonly kind: 'broken' } & PatternFault);

const LEADING_FLAGS = /^\(\?([ims]+)\)/;
const ESCAPES: Record<string, string> = { A: '(?<![^])', z: '(?![^])' };

function attempt(source: string, flags: string): RegExp | string {
  try {
    return new RegExp(source, flags);
  } catch (error) {
    return String(error).split(': ').at(-1)?.toLowerCase() ?? '';
  }
}

function translateEscapes(source: string): string {
  return source.replaceAll('(?P<', '(?<').replace(/\\([^])/g, (escape, character: string) => {
    const isPunctuation = /[ -/:-@[-`{-~]/.test(character);
    return ESCAPES[character] ?? (isPunctuation ? `\\x${character.charCodeAt(0).toString(16)}` : escape);
  });
}

/** Takes out inline flags, atomic groups and possessive repeats, to see whether the rest is well formed. */
function withoutRustSyntax(source: string): string {
  return source
    .replace(/\(\?[imsxuU-]+\)/g, '')
    .replace(/\(\?(?:[imsxuU-]+:|>)/g, '(?:')
    .replace(/([*+?}])\+/g, '$1');
}

export function readPattern(source: string): Pattern {
  const fault = patternFaultIn(source);
  if (fault) return { kind: 'broken', ...fault };
  const shared = attempt(source, 'u');
  if (typeof shared !== 'string') return { kind: 'shared', regExp: shared };
  const body = translateEscapes(source.replace(LEADING_FLAGS, ''));
  const translated = attempt(body, `u${LEADING_FLAGS.exec(source)?.[1] ?? ''}`);
  if (typeof translated !== 'string') return { kind: 'translated', regExp: translated };
  const loose = attempt(withoutRustSyntax(body), '');
  return typeof loose === 'string' ? { kind: 'broken', reason: loose } : { kind: 'unchecked' };
}
