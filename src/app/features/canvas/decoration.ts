import type { LucideIcon } from 'lucide-react';
import { createContext, useContext, type ComponentType } from 'react';
import { useStore, type StoreApi } from 'zustand';
import { useShallow } from 'zustand/shallow';
import type { Card } from '@core/diagram/diagram';
import type { Severity } from '@core/model/finding';
import type { ElementKey } from '@core/model/model';
import type { OpenDocument } from '../../workspace/open-document';

/** What a feature has to show on one card or line. */
export interface Mark {
  /** It becomes the element's `data-run`, for the feature's own style sheet. */
  readonly state?: string;
  /** A few words on a tag at the card's corner or under the line's label. */
  readonly text?: string;
  readonly severity?: Severity;
  /** The card is not part of the flow yet, and says so. */
  readonly isUnwired?: boolean;
  /** The colour token that rings it in a large diagram seen from afar, where no style sheet applies. */
  readonly ring?: string;
}

export type Marks = ReadonlyMap<ElementKey, Mark>;
export type MarkSource = Pick<StoreApi<Marks>, 'getState' | 'getInitialState' | 'subscribe'>;

/** What a feature adds to the canvas. Whoever mounts the canvas passes these in, so the canvas knows no feature. */
export interface Decoration {
  readonly marks?: (doc: OpenDocument) => MarkSource;
  /** The icon on the tag of a mark, by its state. */
  readonly markIcons?: Readonly<Record<string, LucideIcon>>;
  /** Drawn inside each card. */
  readonly CardBadge?: ComponentType<{ readonly elementKey: ElementKey }>;
  /** A group of tools for the bar along the bottom of the canvas. */
  readonly Tools?: ComponentType;
}

/** The decorations of one canvas, put together. */
export interface Decor {
  readonly decorations: readonly Decoration[];
  readonly marks: MarkSource;
  readonly markIcons: Readonly<Record<string, LucideIcon>>;
}

/** Where two sources set the same property of a mark, the earlier one wins. */
function mergeSources(sources: readonly MarkSource[]): MarkSource {
  let last: { readonly parts: readonly Marks[]; readonly merged: Marks } = { parts: [], merged: new Map() };
  function getState(): Marks {
    const parts = sources.map((source) => source.getState());
    if (parts.every((part, index) => part === last.parts[index])) return last.merged;
    const merged = new Map<ElementKey, Mark>();
    for (const part of parts) for (const [key, mark] of part) merged.set(key, { ...mark, ...merged.get(key) });
    last = { parts, merged };
    return merged;
  }
  return {
    getState,
    getInitialState: getState,
    subscribe(listener) {
      const stops = sources.map((source) => source.subscribe(listener));
      return () => stops.forEach((stop) => stop());
    },
  };
}

export const decorFor = (doc: OpenDocument, decorations: readonly Decoration[]): Decor => ({
  decorations,
  marks: mergeSources(decorations.flatMap(({ marks }) => marks?.(doc) ?? [])),
  markIcons: Object.fromEntries(decorations.flatMap(({ markIcons = {} }) => Object.entries(markIcons))),
});

export const DecorContext = createContext<Decor | undefined>(undefined);

export function useDecor(): Decor {
  const decor = useContext(DecorContext);
  if (!decor) throw new Error('This component belongs inside a Canvas.');
  return decor;
}

export const useMarks = (): Marks => useStore(useDecor().marks);

export const useMark = (key: ElementKey): Mark | undefined =>
  useStore(
    useDecor().marks,
    useShallow((marks) => marks.get(key)),
  );

const urgencyOf = ({ severity, state, text }: Mark): number =>
  (text ? 4 : 0) + (severity === 'error' ? 3 : severity === 'warning' ? 2 : 0) + (state ? 1 : 0);

/** A folded frame has the most urgent mark among its nodes, so that a problem or a run does not hide in it. */
export const useCardMark = ({ key, members }: Card): Mark | undefined =>
  useStore(
    useDecor().marks,
    useShallow((marks) => {
      const inside = members?.flatMap((member) => marks.get(member.key) ?? []) ?? [];
      const [first] = inside.toSorted((a, b) => urgencyOf(b) - urgencyOf(a));
      return first ? { ...first, isUnwired: false, ...marks.get(key) } : marks.get(key);
    }),
  );
