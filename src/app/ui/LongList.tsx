import { useVirtualizer } from '@tanstack/react-virtual';
import { useState, type ReactElement, type ReactNode } from 'react';

interface LongListProps<T> {
  readonly items: readonly T[];
  /** About how high a row is. Each is measured once it is drawn. */
  readonly rowHeight: number;
  /** Gives an `li`. */
  readonly children: (item: T, index: number) => ReactNode;
}

const DRAWN_WHOLE = 100;

function WindowedList<T>({ items, rowHeight, children }: LongListProps<T>): ReactElement {
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  // oxlint-disable-next-line react/incompatible-library -- the rule is for the React Compiler, which is not used here.
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller,
    estimateSize: () => rowHeight,
    overscan: 10,
  });
  return (
    <div ref={setScroller} className="long-list">
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <ul key={index} ref={list.measureElement} data-index={index} style={{ top: start }}>
            {items[index] !== undefined && children(items[index], index)}
          </ul>
        ))}
      </div>
    </div>
  );
}

/** A list that, once it is long, scrolls by itself and draws only the rows in view. */
export function LongList<T>(props: LongListProps<T>): ReactElement {
  return props.items.length > DRAWN_WHOLE ? <WindowedList {...props} /> : <ul>{props.items.map(props.children)}</ul>;
}
