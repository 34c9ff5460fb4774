import { create } from 'zustand';

export interface Notice {
  readonly id: number;
  readonly message: string;
  readonly tone: 'success' | 'error';
  /** A later notice on the same subject takes its place, so that an error does not outlast its repair. */
  readonly subject: string;
}

export const useNotices = create<readonly Notice[]>(() => []);

export function notify(message: string, tone: Notice['tone'] = 'success', subject = message): void {
  const shown = useNotices.getState();
  const others = shown.filter((notice) => notice.message !== message && notice.subject !== subject);
  useNotices.setState([...others.slice(-2), { id: (shown.at(-1)?.id ?? 0) + 1, message, tone, subject }], true);
}

export function dismiss(id: number): void {
  useNotices.setState((notices) => notices.filter((notice) => notice.id !== id), true);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** For refused text whose field goes away, and its reason with it. */
export function notifyUnused(text: string, reason: string): void {
  if (text.trim() !== '') notify(`"${text}" was not applied. ${reason}`, 'error');
}
