import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'light' | 'dark';

export interface Preferences {
  /** Undefined follows the system. */
  readonly theme?: Theme;
  readonly showCanvas: boolean;
  readonly showText: boolean;
  /** Whether the inspector is open before anything is selected. */
  readonly showInspector: boolean;
  readonly showMinimap: boolean;
  /** The layers of the picture that the user has switched on or off, by name. */
  readonly layers: Readonly<Partial<Record<string, boolean>>>;
  readonly wrapLines: boolean;
  /** Whether portability findings count as errors. */
  readonly portable: boolean;
  /** The name under the user's comments. */
  readonly reviewerName: string;
}

export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      showCanvas: true,
      showText: true,
      showInspector: false,
      showMinimap: true,
      layers: {},
      wrapLines: false,
      portable: false,
      reviewerName: '',
    }),
    {
      name: 'topology-designer:preferences',
      version: 1,
      skipHydration: true,
    },
  ),
);

type Switch = { [Name in keyof Preferences]-?: Preferences[Name] extends boolean ? Name : never }[keyof Preferences];

export const togglePreference = (name: Switch): void =>
  void usePreferences.setState((preferences) => ({ [name]: !preferences[name] }));

/** The theme in use: the preferred one, or else the system's. */
export const useTheme = create<Theme>(() => 'light');

export const toggleTheme = (): void =>
  void usePreferences.setState({ theme: useTheme.getState() === 'dark' ? 'light' : 'dark' });

/** Reads the stored preferences, and keeps the page in their theme. */
export function startPreferences(): void {
  // Where storage is blocked, zustand leaves `persist` out.
  if (Object.hasOwn(usePreferences, 'persist')) void usePreferences.persist.rehydrate();
  const prefersDark = matchMedia('(prefers-color-scheme: dark)');
  const applyTheme = (): void => {
    const theme = usePreferences.getState().theme ?? (prefersDark.matches ? 'dark' : 'light');
    useTheme.setState(theme, true);
    document.documentElement.dataset.theme = theme;
  };
  usePreferences.subscribe(applyTheme);
  prefersDark.addEventListener('change', applyTheme);
  applyTheme();
}
