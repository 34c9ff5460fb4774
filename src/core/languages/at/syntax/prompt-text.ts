/** Text as a prompt block holds it: without common indentation, and without blank lines at either end. */
export function tidyPrompt(text: string): string {
  const lines = text.split(/\r\n?|\n/).map((line) => (line.trim() === '' ? '' : line));
  const indent = lines.reduce((least, line) => (line === '' ? least : Math.min(least, line.search(/\S/))), Infinity);
  const filled = lines.slice(lines.findIndex(Boolean), lines.findLastIndex(Boolean) + 1);
  return filled.map((line) => line.slice(indent)).join('\n');
}
