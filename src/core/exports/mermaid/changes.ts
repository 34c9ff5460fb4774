import type { Comparison } from '../../diff';
import { leftOutNote, nearChanges, pictureOfBoth } from '../../diff/picture';
import { outlineOf } from '../../pictures/outline';
import type { Mark } from '../../pictures/picture';
import { flowchart, statementsOf } from '.';

/** Mermaid shrinks a picture to the width of the comment, and a larger one cannot be read there. */
const MOST_CARDS_IN_FULL = 25;
const MOST_CARDS = 60;
const MOST_LINES = 150;

/** Only strokes, in colours that show on a forge's light page and on its dark one. */
const STYLES: Record<Mark['tone'], string> = {
  added: 'stroke:#2da44e,stroke-width:3px',
  removed: 'stroke:#e5534b,stroke-width:3px,stroke-dasharray:6 4',
  changed: 'stroke:#bf8700,stroke-width:3px',
};

/** Markdown with both versions of the flow in one chart. Undefined if the flow shows no change, or too many to draw. */
export function pictureOfChanges(comparison: Comparison): string | undefined {
  const whole = pictureOfBoth(comparison, []);
  const picture = whole.diagram.cards.length > MOST_CARDS_IN_FULL ? nearChanges(whole) : whole;
  const { cards, lines } = picture.diagram;
  const cardMarks = cards.map(({ key }) => picture.marks?.get(key));
  const lineMarks = lines.map(({ key }) => picture.marks?.get(key));
  if (cards.length > MOST_CARDS || lines.length > MOST_LINES || ![...cardMarks, ...lineMarks].some(Boolean))
    return undefined;

  const { before, after } = comparison.alignment;
  const keys = new Set(after.edges.map(({ key }) => key));
  const edges = [...after.edges, ...before.edges.filter(({ key }) => !keys.has(key))];
  const unlabelled = lines.map((line) => ({ ...line, label: undefined }));
  const outline = outlineOf({ ...after, edges }, { cards, lines: unlabelled });
  const marked = <T extends { rows: readonly string[] }>(parts: readonly T[], marks: (Mark | undefined)[]): T[] =>
    parts.map((part, index) => {
      const { text = '', isRisky = false } = marks[index] ?? {};
      const row = `${isRisky ? '⚠ ' : ''}${text.replace(/\s+/g, ' ')}`;
      return row === '' ? part : { ...part, rows: [...part.rows, row] };
    });
  const styles = Object.entries(STYLES).flatMap(([tone, style]) => {
    const ids = outline.nodes.filter((_, index) => cardMarks[index]?.tone === tone).map(({ id }) => id);
    const numbers = lineMarks.flatMap((mark, index) => (mark?.tone === tone ? [index] : []));
    return [
      ...(ids.length > 0 ? [`classDef ${tone} ${style}`, `class ${ids.join(',')} ${tone}`] : []),
      ...(numbers.length > 0 ? [`linkStyle ${numbers.join(',')} ${style}`] : []),
    ];
  });
  const statements = statementsOf({ nodes: marked(outline.nodes, cardMarks), lines: marked(outline.lines, lineMarks) });
  const note = leftOutNote(picture);
  return `\`\`\`mermaid\n${flowchart('down', [...statements, ...styles])}\`\`\`${note ? `\n\n_${note}_` : ''}`;
}
