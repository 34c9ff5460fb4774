import { printMarkup, tag, type Content, type Markup } from '../../pictures/markup';
import { PAGE_PALETTE, TOKENS } from '../../pictures/palette';
import type { Picture } from '../../pictures/picture';
import { draw, ringAround, svgElement } from '../../pictures/svg';
import type { Arrangement } from '../../diagram/arrangement';
import { placedBy } from '../../diagram/routes';
import type { Box } from '../../diagram/geometry';
import { summaryOf, type Change } from '../index';
import { leftOutNote, SIGNS } from '../picture';
import { NOTE_CHANGES } from '../notes';
import { piecesOf } from '../pieces';
import { piecesMarkup } from './pieces-markup';
import { changeGroups, findingGroups, linesIn, subjectOf, type Report } from './report';

const STYLE = `
:root { color-scheme: light dark; ${Object.entries(TOKENS)
  .map(([name, [light, dark]]) => `--${name}: light-dark(${light}, ${dark});`)
  .join(' ')} }
* { box-sizing: border-box; margin: 0 }
body { display: grid; grid-template: 100vh / minmax(360px, 2fr) 3fr; background: var(--surface); color: var(--text);
  font: 14px / 1.5 system-ui, sans-serif }
main { padding: 24px; overflow: auto; border-right: 1px solid var(--border); overflow-wrap: anywhere }
h1 { font-size: 20px }
h2, summary { margin: 24px 0 8px; font-size: 14px; font-weight: 600 }
ul { padding: 0; list-style: none }
li { margin-bottom: 8px; padding: 10px 12px; border: 1px solid var(--border); border-radius: 10px }
a { color: var(--accent) }
small, .versions { color: var(--text-muted) }
.kind { margin-right: 8px; padding: 1px 6px; border-radius: 4px; font-size: 12px; background: var(--info-soft); color: var(--info) }
.added, ins { background: var(--success-soft); color: var(--success) }
.removed, .error, del { background: var(--error-soft); color: var(--error) }
del + ins { margin-left: 4px }
.warning, .risk { background: var(--warning-soft); color: var(--warning) }
.risk, pre { margin-top: 8px; padding: 6px 8px; border-radius: 6px }
pre { background: var(--surface-sunken); font: 12px / 1.6 ui-monospace, monospace; white-space: pre-wrap }
blockquote { margin-top: 8px; padding-left: 10px; border-left: 2px solid var(--border) }
.said { white-space: pre-wrap }
figure { display: grid; place-items: safe center; overflow: auto; background: var(--surface-sunken) }
.spot { fill: none; scroll-margin: 40vh 20vw }
.spot:target { stroke: var(--accent); stroke-width: 3 }
@media print, (max-width: 800px) { body { display: block } figure > svg { max-width: 100%; height: auto } }
`;

const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

function changeItem(change: Change, spot: string | undefined, line: string): Markup {
  const pieces = piecesOf(change);
  return tag(
    'li',
    {},
    tag('span', { class: `kind ${change.change}` }, `${SIGNS[change.change]} ${change.change}`),
    tag('strong', {}, spot ? tag('a', { href: `#${spot}` }, subjectOf(change)) : subjectOf(change)),
    tag('small', {}, ` ${line}`),
    change.risk && tag('p', { class: 'risk' }, `⚠ ${change.risk}`),
    pieces.length > 0 && tag('pre', {}, piecesMarkup(change, pieces)),
  );
}

function findingSections({ comparison, findings }: Report): Content {
  return findingGroups(findings).map(({ title, items, side, isNew }) => {
    const lines = linesIn(comparison[side]);
    const list = items.map((item) =>
      tag(
        'li',
        {},
        tag('span', { class: `kind ${item.severity}` }, item.severity),
        item.message,
        tag('small', {}, ` ${side === 'old' ? 'was line' : 'line'} ${lines.ofFinding(item)}`),
      ),
    );
    return tag(
      'details',
      { open: isNew && 'open' },
      tag('summary', {}, `${title} (${items.length})`),
      tag('ul', {}, list),
    );
  });
}

/** A link to it scrolls the picture there and rings the element, with no script. */
const spotAround = (box: Box, id: string): Markup => tag('rect', { id, class: 'spot', ...ringAround(box) });

/** One page that runs no script and loads nothing. */
export function printHtml(report: Report, picture: Picture, arrangement: Arrangement, discussion?: Content): string {
  const { old, now, changes, caveats, noteChanges } = report.comparison;
  const drawing = draw(picture, placedBy(picture.diagram, arrangement), PAGE_PALETTE);
  const keys = new Set(changes.map(({ key }) => key));
  const spots = new Map(
    [...drawing.boxes]
      .filter(([key]) => keys.has(key))
      .map(([key, box], index) => [key, { box, id: `spot-${index + 1}` }]),
  );
  const content = tag(
    'g',
    {},
    drawing.content,
    [...spots.values()].map(({ box, id }) => spotAround(box, id)),
  );
  const [oldLines, newLines] = [linesIn(old), linesIn(now)];
  const lineOf = ({ oldPlace, newPlace }: Change): string =>
    newPlace ? `line ${newLines.ofPlace(newPlace)}` : `was line ${oldLines.ofPlace(oldPlace)}`;
  const main = tag(
    'main',
    {},
    tag('h1', {}, summaryOf(changes)),
    tag('p', { class: 'versions' }, `${old.label} → ${now.label}`),
    tag('p', { class: 'versions' }, leftOutNote(picture)),
    caveats.map((caveat) => tag('p', { class: 'risk' }, caveat)),
    discussion,
    changeGroups(changes).map(({ title, items }) => [
      tag('h2', {}, title),
      tag(
        'ul',
        {},
        items.map((change) => changeItem(change, spots.get(change.key)?.id, lineOf(change))),
      ),
    ]),
    noteChanges.length > 0 && [tag('h2', {}, NOTE_CHANGES), noteChanges.map((sentence) => tag('p', {}, sentence))],
    findingSections(report),
  );
  const figure = tag('figure', { tabindex: 0 }, svgElement(picture, { ...drawing, content }, PAGE_PALETTE));
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
${printMarkup(tag('title', {}, `Review of ${now.label}`))}
<style>${STYLE}</style>
</head>
${printMarkup(tag('body', {}, main, figure))}
</html>
`;
}
