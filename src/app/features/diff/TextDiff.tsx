import { createElement, Fragment, useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import type { Comparison } from '@core/diff';
import { textBlocks, type TextBlock, type TextRow } from '@core/diff/text-blocks';
import { LongList } from '../../ui/LongList';
import { spotOf, textPairOf, type Spot, type Subject } from './text-pair';
import './text-diff.css';

const MAIN_TEXT = '';
const SIGNS = { same: '', added: '+', removed: '−' };
const TAGS = { same: Fragment, filler: Fragment, added: 'ins', removed: 'del' };

function isAt({ oldLine, newLine }: TextRow, spot: Spot | undefined): boolean {
  const line = spot?.side === 'old' ? oldLine : newLine;
  return line !== undefined && spot?.lines !== undefined && line >= spot.lines.first && line <= spot.lines.last;
}

interface BlockProps {
  readonly block: TextBlock;
  readonly isMarked: (row: TextRow) => boolean;
  readonly meansTheSame: boolean;
}

function Block({ block, isMarked, meansTheSame }: BlockProps): ReactElement {
  const isRespelled = meansTheSame && block.rows.some(({ kind }) => kind !== 'same');
  const remarks = [block.movedFrom && `Moved from line ${block.movedFrom}`, isRespelled && 'No change in meaning'];
  return (
    <li data-respelled={isRespelled || undefined}>
      {remarks.some(Boolean) && <div className="review-remark">{remarks.filter(Boolean).join(' · ')}</div>}
      {block.rows.map((row, index) => (
        <div key={index} className="review-line" data-row={row.kind} data-marked={isMarked(row) || undefined}>
          <span>{row.oldLine}</span>
          <span>{row.newLine}</span>
          <span>{SIGNS[row.kind]}</span>
          <code>{row.pieces.map(({ kind, text }, key) => createElement(TAGS[kind], { key }, text))}</code>
        </div>
      ))}
    </li>
  );
}

interface Props {
  readonly comparison: Comparison;
  readonly subject: Subject | undefined;
}

export function TextDiff({ comparison, subject }: Props): ReactElement {
  const pair = useMemo(() => textPairOf(comparison), [comparison]);
  const spot = useMemo(() => subject && spotOf(pair, subject), [pair, subject]);
  // A file that was picked by hand is shown until the next step.
  const [picked, setPicked] = useState<{ file: string; subject: Subject | undefined }>();
  const spotFile = spot?.file ?? MAIN_TEXT;
  const file = picked && picked.subject === subject ? picked.file : spotFile;
  const blocks = useMemo(() => textBlocks(pair.old, pair.now, pair.alignment, file || undefined), [pair, file]);
  const isMarked = (row: TextRow): boolean => file === spotFile && isAt(row, spot);
  const marked = blocks.findIndex(({ rows }) => rows.some(isMarked));
  const current = marked >= 0 ? marked : blocks.findIndex(({ rows }) => rows.some(({ kind }) => kind !== 'same'));

  const changed = useMemo(() => new Set(comparison.changes.map(({ key }) => key)), [comparison]);
  const meansTheSame = ({ key }: TextBlock): boolean =>
    key !== undefined && !changed.has(key) && comparison.caveats.length === 0;

  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // A long list places its rows after they are drawn.
    const frame = requestAnimationFrame(() =>
      body.current
        ?.querySelector(marked >= 0 ? '[data-marked]' : '.review-line:not([data-row="same"])')
        ?.scrollIntoView({ block: 'center' }),
    );
    return () => cancelAnimationFrame(frame);
  }, [blocks, spot, marked]);

  const files = [...new Set([...pair.files, spotFile, file])].filter((path) => path !== MAIN_TEXT);
  return (
    <section className="pane" aria-label="Texts">
      <div className="pane-bar">
        <h3>Text</h3>
        <span className="hint ellipsis spacer">
          {pair.isConverted && `${comparison.old.label} is shown as ${pair.now.topology.language.labels.text}`}
        </span>
        {files.length > 0 && (
          <select
            className="input review-file"
            aria-label="File"
            value={file}
            onChange={({ target }) => setPicked({ file: target.value, subject })}
          >
            <option value={MAIN_TEXT}>Main file</option>
            {files.map((path) => (
              <option key={path}>{path}</option>
            ))}
          </select>
        )}
      </div>
      <div ref={body} className="pane-body review-text" tabIndex={0} role="group" aria-label="Old and new text">
        <div className="review-line review-columns">
          <span>Old</span>
          <span>New</span>
        </div>
        <LongList key={file} items={blocks} rowHeight={60} current={current}>
          {(block) => <Block block={block} isMarked={isMarked} meansTheSame={meansTheSame(block)} />}
        </LongList>
      </div>
    </section>
  );
}
