import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import {
  Fragment,
  useCallback,
  useEffect,
  useLayoutEffect,
  useState,
  type ComponentProps,
  type CSSProperties,
  type FocusEvent,
  type Key,
  type KeyboardEvent,
  type ReactElement,
} from 'react';
import { useScrollPlace } from './use-scroll-place';
import './long-list.css';

interface LongListProps<T> extends Pick<ComponentProps<'ul'>, 'aria-label' | 'className' | 'tabIndex'> {
  readonly items: readonly T[];
  /** About how high a row is. Each is measured once it is drawn. */
  readonly rowHeight: number;
  /** The index of a row to bring into view, whenever it changes. */
  readonly current?: number;
  /** For rows that keep their state when they move. It must be the same function at each render. */
  readonly keyOf?: (item: T) => string;
  /** Gives one `li`, spaced by padding, since a margin is not measured. */
  readonly children: (item: T, index: number) => ReactElement;
}

/** Up to this many rows are all drawn, so that the browser's own search finds them. */
const DRAWN_WHOLE = 100;

/**
 * A list that, once it is long, draws only the rows in view of whatever scrolls it: itself, if its style says so, or
 * the pane around it. Tab goes through all rows, and Home and End go to the first and the last.
 */
export function LongList<T>({
  items,
  rowHeight,
  current = -1,
  keyOf,
  children,
  className = '',
  ...rest
}: LongListProps<T>): ReactElement {
  const count = items.length;
  const isLong = count > DRAWN_WHOLE;
  // A short list needs its element only for a current row, and is spared being drawn twice for it.
  const needsElement = isLong || current >= 0;
  const [list, setList] = useState<HTMLElement | null>(null);
  const [focusedKey, setFocusedKey] = useState<Key>();
  const place = useScrollPlace(isLong ? list : null);
  const isPlaced = place !== undefined;
  const start = place?.start ?? 0;
  const keyAt = useCallback((index: number) => keyOf?.(items[index] as T) ?? index, [items, keyOf]);
  const focused = items.findIndex((_, index) => keyAt(index) === focusedKey);
  // oxlint-disable-next-line react/incompatible-library -- the rule is for the React Compiler, which is not used here.
  const windowed = useVirtualizer({
    enabled: isPlaced,
    count,
    getItemKey: keyOf && keyAt,
    getScrollElement: () => place?.scroller ?? null,
    initialOffset: () => place?.scroller.scrollTop ?? 0,
    scrollMargin: start,
    scrollPaddingStart: place?.padding,
    estimateSize: () => rowHeight,
    overscan: 6,
    // The row with the focus stays when it is scrolled away, and so does each row that one key can lead to.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), 0, count - 1, current, focused - 1, focused, focused + 1])]
        .filter((index) => index >= 0 && index < count)
        .toSorted((a, b) => a - b),
  });
  const rows = windowed.getVirtualItems();

  // Set on the elements, so that a row can be any component that gives an `li`.
  useLayoutEffect(() => {
    const drawn = rows.flatMap((row, at) => {
      const element = list?.children[at];
      if (!(element instanceof HTMLElement)) return [];
      element.dataset.index = String(row.index);
      element.ariaPosInSet = String(row.index + 1);
      element.ariaSetSize = String(count);
      element.style.top = `${row.start - start}px`;
      return [element];
    });
    for (const element of drawn) windowed.measureElement(element);
    // Lets go of the rows that have left.
    windowed.measureElement(null);
    return () => {
      for (const element of drawn) element.ariaPosInSet = element.ariaSetSize = null;
    };
  });

  useEffect(() => {
    if (current < 0) return;
    if (isPlaced) windowed.scrollToIndex(current);
    else if (!isLong) list?.children[current]?.scrollIntoView({ block: 'nearest' });
  }, [current, isLong, isPlaced, list, windowed]);

  function onFocus({ currentTarget, target }: FocusEvent): void {
    const row = rows[[...currentTarget.children].findIndex((element) => element.contains(target))];
    if (!row) return;
    setFocusedKey(row.key);
    // The browser scrolls to where the row is now, but it moves as the rows above it are measured.
    if (row.index === count - 1 && target.matches(':focus-visible')) windowed.scrollToIndex(row.index);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target, currentTarget } = event;
    // In a field these keys move the cursor.
    const isOurs = isPlaced && !event.defaultPrevented && (target === list || target instanceof HTMLButtonElement);
    if (!isOurs || (key !== 'Home' && key !== 'End')) return;
    event.preventDefault();
    const row = key === 'Home' ? currentTarget.firstElementChild : currentTarget.lastElementChild;
    row?.querySelector<HTMLElement>('button:enabled')?.focus();
    windowed.scrollToIndex(key === 'Home' ? 0 : count - 1);
  }

  const height = isPlaced ? windowed.getTotalSize() : count * rowHeight;
  return (
    <ul
      ref={needsElement ? setList : undefined}
      className={isLong ? `long-list ${className}` : className}
      style={isLong ? ({ '--list-height': `${height}px` } as CSSProperties) : undefined}
      onFocus={onFocus}
      onKeyDown={onKeyDown}
      {...rest}
    >
      {(isLong ? rows.map(({ index }) => index) : [...items.keys()]).map((index) => (
        <Fragment key={keyAt(index)}>{children(items[index] as T, index)}</Fragment>
      ))}
    </ul>
  );
}
