import type { Source } from '../../model/reading';
import { lineColumnFinder } from '../../base/text/lines';
import { MAIN_FILE, textsOf } from '../texts';

export interface Secret {
  /** The linked or side file that holds it; undefined for the main text. */
  readonly file: string | undefined;
  readonly line: number;
  /** What it looks like. Never the secret itself. */
  readonly kind: string;
}

/** Every repeat is bounded, so that the work stays linear in the text. */
const SHAPES: readonly (readonly [kind: string, pattern: RegExp])[] = [
  ['a private key', /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/g],
  ['an API key', /(?<![\w-])(?:sk-(?=[\w-]{0,80}\d)[\w-]{16}|[sr]k_live_\w{10}|AIza[\w-]{30}|A[KS]IA[A-Z\d]{16})/g],
  [
    'an access token',
    /\b(?:gh[pousr]_\w{20}|github_pat_\w{20}|glpat-[\w-]{16}|xox[a-z]-[\w-]{10}|npm_[A-Za-z\d]{30})/g,
  ],
  ['an access token', /\b[Bb]earer (?=[\w.~+/-]{0,80}\d)[\w.~+/-]{16}|\beyJ[\w-]{8,200}\.eyJ/g],
  ['a webhook address', /hooks\.slack\.com\/services\/\w|discord(?:app)?\.com\/api\/webhooks\/\d/g],
  ['a password in an address', /:\/\/[^\s:/@"']{0,80}:(?![$<{])[^\s/@"']{1,120}@/g],
  ['a sensitive value', /\bsensitive "(?![^"\n]{0,200}\$\{)[^"\n]/g],
  // A quoted value or a shell assignment. A variable, a placeholder, a path or a bare type name is no secret.
  [
    'a password, key or token',
    /(?:api[-_]?key|access[-_]?key|secret(?:[-_]?key)?|token|passw(?:or)?d|\bauth)(?:\\?["']? {0,8}[:=] {0,8}\\?["']|=)(?![$<{./~]|ENC\[|\w{2,8}:\/\/)[^\s"'\\]{6}/gi,
  ],
];

/** The lines that seem to hold a secret written out, in prompts, scripts and comments too. */
export function findSecrets(source: Source): Secret[] {
  return [...textsOf(source)].flatMap(([path, content]) => {
    const file = path === MAIN_FILE ? undefined : path;
    const placeOf = lineColumnFinder(content);
    const kinds = new Map<number, string>();
    for (const [kind, pattern] of SHAPES.toReversed())
      for (const { index } of content.matchAll(pattern)) kinds.set(placeOf(index).line, kind);
    return [...kinds].map(([line, kind]) => ({ file, line, kind })).toSorted((a, b) => a.line - b.line);
  });
}
