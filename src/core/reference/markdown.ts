export const code = (text: string): string => `\`${text}\``;

export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [headings, headings.map(() => '---'), ...rows].map(line).join('\n');
}

export function page(title: string, ...parts: readonly string[]): string {
  const notice = '<!-- Generated from the tables in src/core. To update it: npx vitest run src/core/reference -u -->';
  return `${[`# ${title}`, notice, ...parts].join('\n\n')}\n`;
}
