/** The page's design tokens, light and dark, for pictures that leave the page. A test keeps the two in step. */
export const TOKENS = {
  surface: ['#ffffff', '#181a20'],
  'surface-raised': ['#ffffff', '#21242c'],
  'surface-sunken': ['#f6f7f9', '#111217'],
  border: ['#e2e5eb', '#2c303a'],
  'border-strong': ['#c8cdd8', '#424857'],
  text: ['#1b1f2a', '#e7e9ef'],
  'text-muted': ['#5b6375', '#9fa6b6'],
  line: ['#7c8598', '#7d869b'],
  accent: ['#4f46e5', '#9a9cff'],
  error: ['#c62a2f', '#ff8c8f'],
  'error-soft': ['#fdeeee', '#3c2024'],
  warning: ['#9a5b00', '#f2b95e'],
  'warning-soft': ['#fdf4e0', '#372c17'],
  info: ['#1e66b8', '#7db8f7'],
  'info-soft': ['#eaf3fd', '#1a2b40'],
  success: ['#17773f', '#62d193'],
  'success-soft': ['#e7f7ed', '#173023'],
  'kind-action': ['#0b7a75', '#53d0c5'],
  'kind-human': ['#b82d77', '#f78fc4'],
  'kind-orchestrator': ['#8436c9', '#cd9dfa'],
} as const;

export type Token = keyof typeof TOKENS;
export type Palette = (token: Token) => string;

export const THEMES = ['light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

/** Plain colours, which any program that reads SVG understands. */
export const paletteOf =
  (theme: Theme): Palette =>
  (token) =>
    TOKENS[token][THEMES.indexOf(theme)] ?? '';

/** For a picture inside a page that defines the tokens, so that it follows the page's theme. */
export const PAGE_PALETTE: Palette = (token) => `var(--${token})`;
