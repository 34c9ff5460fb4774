// The front matter of real agent files is often not YAML: descriptions hold a bare `: `, and whole dialogues that are
// not indented. So it is cut into settings by its lines, and each is read by itself.
import { quoted } from '../../base/text/wording';
import { isMapping, yamlIn } from '../front-matter';

export interface Setting {
  readonly key: string;
  /** Text, a list or a mapping. */
  readonly value: unknown;
}

const KEY_LINE = /^([A-Za-z][\w-]*)[ \t]*:/;

/** The lines of each setting. Once a description has run on without indentation, only a known key ends it. */
function linesByKey(lines: readonly string[], isKnown: (key: string) => boolean): { key: string; lines: string[] }[] {
  const settings: { key: string; lines: string[] }[] = [];
  const indent = /^[ \t]*/.exec(lines.find((line) => line.trim() !== '') ?? '')?.[0] ?? '';
  let runsOn = false;
  for (const whole of lines) {
    const line = whole.startsWith(indent) ? whole.slice(indent.length) : whole;
    const [head = '', key] = KEY_LINE.exec(line) ?? [];
    if (key !== undefined && (!runsOn || isKnown(key))) {
      settings.push({ key, lines: [line.slice(head.length)] });
      runsOn = key === 'description' && line.lastIndexOf('<example>') > line.lastIndexOf('</example>');
    } else if (/^[^\s#]/.test(line) && /^(?:name|model)$/.test(settings.at(-1)?.key ?? '')) {
      // These are one word, so the line is no part of them. As an unknown setting it gets into the report.
      settings.push({ key: `line ${quoted(line)}`, lines: [] });
    } else if (runsOn || !line.startsWith('#')) {
      settings.at(-1)?.lines.push(line);
      runsOn ||= settings.at(-1)?.key === 'description' && /^\S/.test(line);
    }
  }
  return settings;
}

function valueIn(key: string, lines: readonly string[]): unknown {
  const written = lines.join('\n').trim();
  // In bare prose, YAML would take ` #12` for a comment and `Use when: x` for a mapping.
  if (key === 'description' && !/^["'|>]/.test(written)) return written;
  const spaced = lines.map((line) => line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length)));
  const parsed = yamlIn(`value: ${spaced.join('\n')}`);
  return isMapping(parsed) && Object.keys(parsed).length === 1 ? parsed.value : written.replace(/^[|>][+-]?\n/, '');
}

export const settingsIn = (lines: readonly string[], isKnown: (key: string) => boolean): Setting[] =>
  linesByKey(lines, isKnown).map(({ key, lines: own }) => ({ key, value: valueIn(key, own) }));
