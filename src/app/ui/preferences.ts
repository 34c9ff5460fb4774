import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'light' | 'dark';

export interface Preferences {
  /** Undefined follows the system. */
  readonly theme?: Theme;
  readonly showText: boolean;
  readonly showInspector: boolean;
  readonly showMinimap: boolean;
  /** Whether portability findings count as errors. */
  readonly portable: boolean;
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ showText: true, showInspector: true, showMinimap: true, portable: false }), {
    name: 'topology-designer:preferences',
    version: 1,
  }),
);

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const themeNow = (): Theme => usePreferences.getState().theme ?? (prefersDark.matches ? 'dark' : 'light');

export const useTheme = create<Theme>(themeNow);

export function followTheme(): void {
  const apply = (): void => {
    useTheme.setState(themeNow(), true);
    document.documentElement.dataset.theme = themeNow();
  };
  usePreferences.subscribe(apply);
  prefersDark.addEventListener('change', apply);
  apply();
}
